// Package api holds the records that Errand's parts and clients share. It
// imports nothing else of Errand's, and it does no I/O.
//
// A [RunRequest] starts a [Run]. Its planner proposes each [Call] of a [Tool],
// and the tool says exactly what it would do in an [Action]. Where that needs
// the user, a [Card] waits for a [CardAnswer]. Each call ends as a [Step], and
// an [Event] tells of all this as it happens. A failure is an [Error].
//
// The other records are what the errand command prints as JSON: a [Routine],
// a [Rule], a [Login], a [Check], a [TrailEntry] and a [TrailReport].
//
// Names, JSON names and the values of constants stay, except that a limit or
// [RoutineVersion] may rise. Later versions add fields and constants, so pass
// over those that you do not know. Text that is meant for people, such as a
// title or a message, may be reworded.
package api
