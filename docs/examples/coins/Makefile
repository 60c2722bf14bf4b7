# `make` builds the game, `make run` plays it with live reload, and `make dist` packs it for Linux, Windows and
# browsers. game.mk lists the other targets and variables.
GAME := coins
SOURCES := main.c

# Where Kiln is installed: around the `kiln` on the PATH, or else where pkg-config says.
KILN_PREFIX ?= $(shell near=$$(dirname "$$(realpath -q "$$(command -v kiln)")"); \
	for prefix in "$$near/.." "$$near" "$$(pkg-config --variable=prefix kiln 2>/dev/null | tr -d '\\')"; do \
		test -f "$$prefix/share/kiln/game.mk" && realpath "$$prefix" && break; \
	done)
KILN_PREFIX := $(KILN_PREFIX)
ifeq ($(KILN_PREFIX),)
$(error no installation of Kiln was found; after `make install` in Kiln's checkout, or unpacking a kit, \
	put its `kiln` on the PATH, or set KILN_PREFIX)
endif
include $(subst $() ,\ ,$(KILN_PREFIX))/share/kiln/game.mk
