# The static SDL2 libraries that make the Windows library, the Linux kit and shipped games self-contained.
SDL2_SOURCE := $(THIRD_PARTY)/sdl2-2.26.5.tar.gz
SDL2_SHA256 := b3f2c822151804125d08db94c65852f711c2e5df2145a59da120748dc32eb9c3
SDL2_MINGW := $(THIRD_PARTY)/sdl2-for-windows
SDL2_LINUX := $(THIRD_PARTY)/sdl2-for-linux

$(SDL2_SOURCE):
	@build_rules/fetch-debian-source.sh libsdl2 bookworm $(SDL2_SHA256) $@

$(THIRD_PARTY)/sdl2-for-%/lib/libSDL2.a: | $(SDL2_SOURCE)
	@echo "  build   SDL2 ($*)"
	@build_rules/build-sdl2.sh $* $(SDL2_SOURCE) $(THIRD_PARTY)/sdl2-for-$*
