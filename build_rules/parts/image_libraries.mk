# What the builder reads and compresses images with, beside stb. Debian has cvtt and WebP in Godot's source archive.
GODOT_ARCHIVE := godot trixie 4d1b91067360e95eb2d3ecdd7835aad9d1bb07682b8bcad32c3b834ff50547b1

# Intel's and AMD's processors approximate a reciprocal differently, so it becomes a division.
cvtt_ARCHIVE := $(GODOT_ARCHIVE)
cvtt_UNPACK := thirdparty/cvtt
cvtt_PREPARE := sed -i 's/_mm_rcp_ps(/_mm_div_ps(_mm_set1_ps(1), /' thirdparty/cvtt/ConvectionKernels.cpp
cvtt_SOURCES := thirdparty/cvtt/*.cpp
cvtt_INCLUDES := thirdparty/cvtt
$(eval $(call pinned_library,cvtt))

# The C library alone, in plain C: the DWA decoder would otherwise choose an instruction set as it runs, and each rounds
# differently. Its two lazy initializations run before main, since threads would race for them.
openexr_ARCHIVE := openexr trixie 26d265d8cf8df4dad115b066ba209118ca8832cda076ec704ce1a57f827c75c6
openexr_UNPACK := LICENSE.md src/lib/OpenEXRCore src/lib/OpenEXR/dwaLookups.h
openexr_PREPARE := cd src/lib/OpenEXRCore; touch OpenEXRConfigInternal.h IlmThreadConfig.h ImathConfig.h; \
	printf '\#define OPENEXR_%s\n' EXPORT 'VERSION_MAJOR 3' 'VERSION_MINOR 1' 'VERSION_PATCH 13' >OpenEXRConfig.h; \
	sed -i '/include <.*intrin.h>/d' internal_coding.h; sed -i 's/init_cpu_check = 1/init_cpu_check = 0/' unpack.c; \
	sed -i 's/^\#if defined __SSE2__.*/\#if 0/; s/check_for_x86_simd (.*//; s/^initializeFuncs/__attribute__((constructor)) &/' \
		internal_dwa_simd.h
openexr_SOURCES := src/lib/OpenEXRCore/*.c
openexr_FLAGS := -O1 -Isrc/lib/OpenEXRCore
# Its DWA encoder, which Kiln never calls, passes a size_t for a long, and GCC 14 refuses that.
openexr_FLAGS_windows := -DSTRSAFE_NO_DEPRECATE -Wno-incompatible-pointer-types
openexr_INCLUDES := src/lib/OpenEXRCore
$(eval $(call pinned_library,openexr))

# Little CMS, less its readers and writers of other formats than ICC.
lcms_ARCHIVE := lcms2 trixie d873d34ad8b9b4cea010631f1a6228d2087475e4dc5e763eb81acc23d9d45a51
lcms_UNPACK := LICENSE include src
lcms_PREPARE := rm src/cmscgats.c src/cmsps2.c src/cmscam02.c src/cmssm.c
lcms_SOURCES := src/*.c
lcms_FLAGS := -O1 -Iinclude
lcms_INCLUDES := include
$(eval $(call pinned_library,lcms))

# The decoder alone, in plain C: an empty config.h turns on no instruction set and no threads.
webp_ARCHIVE := $(GODOT_ARCHIVE)
webp_UNPACK := thirdparty/libwebp
webp_PREPARE := mv thirdparty/libwebp/* . && touch src/webp/config.h
webp_SOURCES := src/dec/*.c \
	$(patsubst %,src/dsp/%.c,alpha_processing cpu dec dec_clip_tables filters lossless rescaler upsampling yuv) \
	$(patsubst %,src/utils/%utils.c,bit_reader_ color_cache_ huffman_ quant_levels_dec_ random_ rescaler_ thread_) \
	src/utils/utils.c
webp_FLAGS := -O1 -I. -DHAVE_CONFIG_H
webp_INCLUDES := src
$(eval $(call pinned_library,webp))

build/fuzz/file_headers_fuzz: private ENGINE_LIBRARIES += -lstb
build/fuzz/file_headers_fuzz: \
	$(call objects,fuzz,$(addprefix tools/import/,image/metadata.c image/radiance.c image/stb_formats.c image/tga.c typeface/kerning.c))

# Only the table's reader is instrumented. The release build supplies the images that it fills.
build/fuzz/lut_fuzz: build/obj/fuzz/tools/import/image/lut.o build/obj/release/tools.a
