"""A package, so that its browser closes before the tests of VS Code open theirs."""
