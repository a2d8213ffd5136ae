package main

// version is set by the linker.
var version = "dev"

func buildVersion() string { return version }
