# The decoder of compressed textures, a single header that Debian has in OpenImageIO's source archive. It is compiled as
# a file of engine/format, so a game links nothing further.
bcdec_ARCHIVE := openimageio trixie 0dc2185aac5e01a2e5a1a804f558c1190ea048650a7fedef1033a1616abcac80
bcdec_UNPACK := src/dds.imageio/bcdec.h
bcdec_PREPARE := mv src/dds.imageio/bcdec.h .; sed -n '/^Public Domain/,/unlicense.org>/p' bcdec.h >LICENSE
$(eval $(call pinned_library,bcdec))

TEXTURE_CODEC_TARGETS := lint-tidy/engine/format/texture_decode.c \
	$(foreach variant,$(VARIANTS) fuzz d3d11 windows web,$(call objects,$(variant),engine/format/texture_decode.c))

$(TEXTURE_CODEC_TARGETS): $(bcdec_FOLDER)/unpacked
# bcdec reads a block through pointers of several types, and shifts bits into the sign.
$(TEXTURE_CODEC_TARGETS): private LANGUAGE += -isystem $(bcdec_FOLDER)/source -fno-strict-aliasing -fwrapv
