version: "2"

run:
  timeout: 15m

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [errand/]

linters:
  default: standard
  enable:
    - bodyclose
    - containedctx
    - copyloopvar
    - depguard
    - errorlint
    - forcetypeassert
    - gochecknoinits
    - gocritic
    - gosec
    - nilnil
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules, build/tools]
    rules:
      - path: _test\.go$
        linters: [gosec, noctx, unparam]
  settings:
    gosec:
      # Opening the files and starting the programs that the user names is the job.
      excludes: [G204, G304, G702, G703]
    depguard:
      # The import rule. In backend/internal, a package imports only from its own folder and those below it:
      # serve, work, guard, tools, browser, model, store, system.
      rules:
        api:
          files: ["**/backend/api/*.go"]
          deny:
            - { pkg: errand/, desc: api imports nothing of ours }
        client:
          files: ["**/backend/client/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, errand/backend/api]
        backend:
          files: ["**/backend/**"]
          deny:
            - { pkg: github.com/wailsapp, desc: the backend knows nothing of Wails }
            - { pkg: errand/frontend, desc: the backend builds with Go alone }
        work:
          files: ["**/backend/internal/work/**", "!$test"]
          deny:
            - { pkg: errand/backend/internal/serve, desc: imports point down }
        guard:
          files: ["**/backend/internal/guard/**", "!$test"]
          deny:
            - { pkg: errand/backend/internal/serve, desc: imports point down }
            - { pkg: errand/backend/internal/work, desc: imports point down }
        tools:
          files: ["**/backend/internal/tools/**", "!$test"]
          deny:
            - { pkg: errand/backend/internal/serve, desc: imports point down }
            - { pkg: errand/backend/internal/work, desc: imports point down }
            - { pkg: errand/backend/internal/guard, desc: imports point down }
        browser:
          files: ["**/backend/internal/browser/**", "!$test"]
          deny:
            - { pkg: errand/backend/internal/serve, desc: imports point down }
            - { pkg: errand/backend/internal/work, desc: imports point down }
            - { pkg: errand/backend/internal/guard, desc: imports point down }
            - { pkg: errand/backend/internal/tools, desc: imports point down }
        model:
          files: ["**/backend/internal/model/**", "!$test"]
          deny:
            - { pkg: errand/backend/internal/serve, desc: imports point down }
            - { pkg: errand/backend/internal/work, desc: imports point down }
            - { pkg: errand/backend/internal/guard, desc: imports point down }
            - { pkg: errand/backend/internal/tools, desc: imports point down }
            - { pkg: errand/backend/internal/browser, desc: imports point down }
        store:
          files: ["**/backend/internal/store/**", "!$test"]
          deny:
            - { pkg: errand/backend/internal/serve, desc: imports point down }
            - { pkg: errand/backend/internal/work, desc: imports point down }
            - { pkg: errand/backend/internal/guard, desc: imports point down }
            - { pkg: errand/backend/internal/tools, desc: imports point down }
            - { pkg: errand/backend/internal/browser, desc: imports point down }
            - { pkg: errand/backend/internal/model, desc: imports point down }
        system:
          files: ["**/backend/internal/system/**", "!$test"]
          deny:
            - { pkg: errand/backend/internal/serve, desc: imports point down }
            - { pkg: errand/backend/internal/work, desc: imports point down }
            - { pkg: errand/backend/internal/guard, desc: imports point down }
            - { pkg: errand/backend/internal/tools, desc: imports point down }
            - { pkg: errand/backend/internal/browser, desc: imports point down }
            - { pkg: errand/backend/internal/model, desc: imports point down }
            - { pkg: errand/backend/internal/store, desc: imports point down }
