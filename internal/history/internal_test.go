package history

// Fold lets the benchmark time folding by itself.
var Fold = foldScope
