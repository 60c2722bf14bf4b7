# What compressed packs are made with. The decoders are compiled as files of engine/format, so that every program and
# library that reads packs has them inside, and a game links nothing further.
zstd_ARCHIVE := libzstd trixie 0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5
zstd_UNPACK := LICENSE lib
zstd_SOURCES := lib/compress/*.c lib/common/*.c
# Kiln uses one level, and the strategies of the others would take most of the time to compile.
zstd_FLAGS := $(patsubst %,-DZSTD_EXCLUDE_%_BLOCK_COMPRESSOR,DFAST GREEDY LAZY BTLAZY2 BTOPT BTULTRA) -DZSTD_TRACE=0
zstd_INCLUDES := lib
$(eval $(call pinned_library,zstd))

PACK_CODEC_FOLDERS := $(zstd_FOLDER) $(meshoptimizer_FOLDER)
PACK_CODEC_INCLUDES := -isystem $(zstd_FOLDER)/source/lib -isystem $(meshoptimizer_FOLDER)/source/src
PACK_CODEC_SOURCES := $(addprefix engine/format/,pack_expand.c zstd_decoder.c mesh_codecs.cpp)
PACK_CODEC_TARGETS := $(addprefix lint-tidy/,$(PACK_CODEC_SOURCES)) \
	$(foreach variant,$(VARIANTS) fuzz d3d11 windows web,$(call objects,$(variant),$(PACK_CODEC_SOURCES)))

$(PACK_CODEC_TARGETS): $(PACK_CODEC_FOLDERS:=/unpacked)
$(PACK_CODEC_TARGETS): private LANGUAGE += $(PACK_CODEC_INCLUDES)
# With these flags it needs nothing of the C++ library.
$(PACK_CODEC_TARGETS): private GLUE_LANGUAGE += $(PACK_CODEC_INCLUDES) -fno-exceptions -fno-rtti
build/obj/d3d11/engine/format/mesh_codecs.o: private CC_d3d11 = $(LIBRARY_CXX_windows)
