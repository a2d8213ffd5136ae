// Package record is the vocabulary of the log: what was seen (Event), what was
// decided (Plan) and what came of it (Outcome).
//
// The JSON form of these types is the log's format and the JSON output of the
// commands, so fields are only ever added. Values are not changed once they
// have been handed on.
package record
