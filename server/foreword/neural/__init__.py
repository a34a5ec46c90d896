"""The optional transformer. Nothing here is imported unless the `neural` setting is on.

`consulting` is what the engine is handed: start reading there. It cuts `excerpts` from a document,
puts them to the shared `service`, and leaves next words to `advice` (with `pieces`, which maps
words to tokens) and fixes to `judging`. The service talks over a `link` to the `worker`, a process
that runs the `network`. `installing` and `conversion` make its 8-bit ONNX graph, once, and
`installed` describes the result.
"""
