// Package record is the vocabulary of the log: what was seen (Event), what was
// decided (Plan) and the result (Outcome).
//
// The JSON form of these types is the log's format and the JSON output of the
// commands, so fields are only ever added. A value is never modified after it has
// been passed to another stage.
package record
