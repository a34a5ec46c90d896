"""The real Hunspell, in this process, so that its times hold no start-up."""

import ctypes
import ctypes.util

_Words = ctypes.POINTER(ctypes.c_char_p)


class Hunspell:
    def __init__(self, dic_path):
        self._library = library = ctypes.CDLL(ctypes.util.find_library("hunspell-1.7"))
        library.Hunspell_create.restype = ctypes.c_void_p
        library.Hunspell_get_dic_encoding.restype = ctypes.c_char_p
        paths = bytes(dic_path.with_suffix(".aff")), bytes(dic_path)
        self._handle = ctypes.c_void_p(library.Hunspell_create(*paths))
        self._encoding = library.Hunspell_get_dic_encoding(self._handle).decode()

    def accepts(self, word):
        encoded = word.encode(self._encoding, "replace")
        return bool(self._library.Hunspell_spell(self._handle, encoded))

    def suggest(self, word):
        words, encoded = _Words(), word.encode(self._encoding, "replace")
        count = self._library.Hunspell_suggest(self._handle, ctypes.byref(words), encoded)
        found = [words[place].decode(self._encoding) for place in range(count)]
        self._library.Hunspell_free_list(self._handle, ctypes.byref(words), count)
        return found
