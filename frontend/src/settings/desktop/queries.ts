import { queryOptions } from "@tanstack/react-query";
import { body, http } from "../../api/client";

export const desktopQuery = queryOptions({
  queryKey: ["desktop"],
  queryFn: () => body(http.GET("/ui/desktop")),
  meta: { restMs: 1000 },
});
