package pattern

import (
	"math/bits"
	"regexp/syntax"
	"strings"
)

// places is a set of offsets into a name.
type places uint64

// spans tells, for each offset, where a match that starts there can end.
// Working with all of them at once is what makes backtracking needless.
type spans [maxName + 1]places

func (s *spans) from(starts places) (ends places) {
	for ; starts != 0; starts &= starts - 1 {
		ends |= s[bits.TrailingZeros64(uint64(starts))]
	}
	return ends
}

type subject string

func (name subject) everywhere() places { return 1<<(len(name)+1) - 1 }

// reach visits each node of the tree once.
func (name subject) reach(node *syntax.Regexp) *spans {
	parts := make([]*spans, len(node.Sub))
	for i, sub := range node.Sub {
		parts[i] = name.reach(sub)
	}
	var result spans
	for at := range result[:len(name)+1] {
		result[at] = name.ends(node, parts, at)
	}
	return &result
}

func (name subject) ends(node *syntax.Regexp, parts []*spans, at int) (ends places) {
	here := places(1) << at
	switch node.Op {
	case syntax.OpConcat:
		for _, part := range parts {
			here = part.from(here)
		}
		return here
	case syntax.OpAlternate:
		for _, part := range parts {
			ends |= part[at]
		}
		return ends
	case syntax.OpStar:
		return repeat(parts[0], here, 0, -1)
	case syntax.OpPlus:
		return repeat(parts[0], here, 1, -1)
	case syntax.OpQuest:
		return repeat(parts[0], here, 0, 1)
	case syntax.OpRepeat:
		return repeat(parts[0], here, node.Min, node.Max)
	case syntax.OpCapture:
		return name.group(node.Name, parts[0], at)
	default:
		if width, ok := name.leaf(node, at); ok {
			return here << width
		}
		return 0
	}
}

// repeat takes a part least to most times, or without limit if most is negative.
func repeat(part *spans, here places, least, most int) places {
	for range min(least, maxName+1) { // by then a step has matched nothing, and more of those change nothing
		here = part.from(here)
	}
	for n, fresh := least, here; n != most && fresh != 0; n++ {
		fresh = part.from(fresh) &^ here
		here |= fresh
	}
	return here
}

func (name subject) group(role string, part *spans, at int) places {
	here := places(1) << at
	var holds bool
	switch role {
	case ahead, notAhead:
		holds = (part[at] != 0) == (role == ahead)
	case behind, notBehind:
		holds = (part.from(name.everywhere())&here != 0) == (role == behind)
	default:
		return part[at]
	}
	if holds {
		return here
	}
	return 0
}

// leaf matches a node without parts, and gives how many characters it takes.
func (name subject) leaf(node *syntax.Regexp, at int) (width int, ok bool) {
	rest := string(name[at:])
	switch node.Op {
	case syntax.OpLiteral:
		literal := string(node.Rune)
		if node.Flags&syntax.FoldCase != 0 {
			literal = strings.ToLower(literal) // as names are
		}
		return len(literal), strings.HasPrefix(rest, literal)
	case syntax.OpCharClass:
		for i := 0; rest != "" && i < len(node.Rune); i += 2 {
			ok = ok || (node.Rune[i] <= rune(rest[0]) && rune(rest[0]) <= node.Rune[i+1])
		}
		return 1, ok
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return 1, rest != ""
	case syntax.OpBeginText, syntax.OpBeginLine:
		return 0, at == 0
	case syntax.OpEndText, syntax.OpEndLine:
		return 0, rest == ""
	case syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return 0, (name.inWord(at-1) != name.inWord(at)) == (node.Op == syntax.OpWordBoundary)
	default:
		return 0, node.Op == syntax.OpEmptyMatch
	}
}

func (name subject) inWord(at int) bool {
	return at >= 0 && at < len(name) && syntax.IsWordChar(rune(name[at]))
}
