# The engine for browsers, compiled with Emscripten: the site in build/web, and what a game needs in build/runtime/web.
# Debian's Emscripten needs Debian's Node modules, which a Node from elsewhere does not look for.
CC_web := NODE_PATH=/usr/share/nodejs emcc
# Later versions of Clang warn of dividing a float by a constant from an enum.
FLAGS_web := -O2 -msimd128 -mnontrapping-fptoint -Wno-enum-float-conversion
# What runs once is made small.
$(foreach folder,apps assets base format platform,build/obj/web/engine/$(folder)/%.o): private FLAGS_web += -Os
# With SIMD, xxHash 0.8.3 includes Emscripten's arm_neon.h, which Debian ships without the headers that it needs.
build/obj/web/engine/format/hash.o: private FLAGS_web += -mno-simd128
# EM_JS needs GNU C.
build/obj/web/%.o: private LANGUAGE += -std=gnu11
$(eval $(call compile_rule,web))

# A game may call kiln_poll through a pointer, so Asyncify adds code to whatever makes such a call or leads to one.
# ASYNCIFY_REMOVE in web/link-flags spares functions that never wait. That includes every static function of the engine
# and of SDL, which it knows by this mark.
MARK_STATIC_FUNCTIONS := -funique-internal-linkage-names

# SDL without its renderer, and without EGL, since the engine makes the context itself.
sdl2_web_ARCHIVE := libsdl2 bookworm $(SDL2_SHA256)
sdl2_web_UNPACK := LICENSE.txt include src
sdl2_web_PREPARE := sed -i -e '/define SDL_VIDEO_.*\(OGL\|OPENGL\)/d' -e '/define SDL_AUDIO_DRIVER_DISK/d' \
	-e '/define SDL_VIDEO_DRIVER_EMSCRIPTEN/a \#define SDL_RENDER_DISABLED 1\n\#define SDL_JOYSTICK_VIRTUAL 1' include/SDL_config_emscripten.h
sdl2_web_SOURCES := src/*.c $(patsubst %,src/%/*.c,atomic audio audio/dummy audio/emscripten cpuinfo events file \
	filesystem/emscripten haptic haptic/dummy hidapi joystick joystick/emscripten joystick/virtual loadso/dlopen locale locale/emscripten misc \
	misc/emscripten power power/emscripten render sensor sensor/dummy stdlib thread thread/generic timer timer/unix video \
	video/emscripten video/yuv2rgb)
sdl2_web_FLAGS := -Os -Iinclude -DSDL_LEAN_AND_MEAN=1 $(MARK_STATIC_FUNCTIONS)
sdl2_web_SYSTEMS :=
$(eval $(call pinned_library,sdl2_web))

SDL2_WEB := $(sdl2_web_FOLDER)/web.a
LIBRARY_CC_web := env $(CC_web)
$(SDL2_WEB): export LIBRARY_AR := emar

INCLUDES_web := -Iengine -Iengine/include -isystem $(sdl2_web_FOLDER)/source/include -isystem $(PORTABLE_HEADERS)
WEB_HEADERS := $(PORTABLE_HEADERS) $(sdl2_web_FOLDER)/unpacked
WEB_ENGINE := $(call objects,web,$(ENGINE_SOURCES) $(call sources_in,engine/gpu/gl) build/generated/built_in_web.c)
WEB_GAME := $(call objects,web,$(GAME_SOURCES))
WEB_VIEW := $(call objects,web,$(VIEW_SOURCES))
WEB_PAGE := $(addprefix build_rules/web/,index.html kiln.js kiln.css)
WEB_LINK_FLAGS := build_rules/web/link-flags

build/obj/web/%.o: private includes_for = $(INCLUDES_web)
$(WEB_ENGINE): private FLAGS_web += $(MARK_STATIC_FUNCTIONS)
$(WEB_ENGINE) $(WEB_GAME) $(WEB_VIEW): | $(WEB_HEADERS)

.PHONY: web-programs web-data web-site web-runtime build/runtime/web
web-programs: build/web/game.js build/web/view.js $(WEB_PAGE:build_rules/%=build/%)
web-site: web-programs web-data
web-runtime: build/runtime/web

# $(call link_web,FLAGS)
define link_web
	@mkdir -p $(@D)
	@echo "  link    $@"
	@$(CC_web) -o $@ $(filter %.o %.a,$^) @$(WEB_LINK_FLAGS) $(1)
endef

build/web/game.js: $(WEB_GAME)
build/web/view.js: $(WEB_VIEW)
build/web/game.js build/web/view.js: build/web/%.js: $(WEB_ENGINE) $(SDL2_WEB) $(WEB_LINK_FLAGS)
	$(call link_web,-O2 $(WEB_LINK_$*))

$(WEB_PAGE:build_rules/%=build/%): build/%: build_rules/%
	@install -D -m 644 $< $@

# The builder's own files stay out of the site.
# Where both are wanted, it follows shipped-data, so that the bake is in the cache and is not made twice at once.
web-data: build/bin/kiln demos-content | $(if $(filter test-programs,$(MAKECMDGOALS)),shipped-data)
	build/bin/kiln build build/demos -o build/web-data --cache build/cache --platform web --compress
	@install -D -m 644 -t build/web/data build/web-data/web.pack

# As on Linux, one object in which only the public names stay global.
build/obj/web/kiln.o: $(WEB_ENGINE) build_rules/hide-wasm-symbols.js
	@$(CC_web) -r -o $@ $(WEB_ENGINE)
	@node build_rules/hide-wasm-symbols.js $@

build/lib/web/libkiln.a: AR = emar
build/lib/web/libkiln.a: build/obj/web/kiln.o
	$(archive)

build/runtime/web: build/lib/web/libkiln.a $(SDL2_WEB)
	@rm -rf $@
	@install -D -m 644 -t $@/lib $< $(WEB_LINK_FLAGS)
	@install -m 644 $(SDL2_WEB) $@/lib/libSDL2.a
	@emcc -dumpversion >$@/lib/emscripten-version
	@install -D -m 644 -t $@/include/SDL2 $(sdl2_web_FOLDER)/source/include/*.h
	@install -D -m 644 -t $@/site $(WEB_PAGE)
	@install -t $@ build_rules/web/serve.sh
	@build_rules/copy-licenses.sh web $@/licenses
	@build_rules/copy-pinned-licenses.sh $@/licenses $(PACK_CODEC_FOLDERS) $(bcdec_FOLDER)

# Test games, linked as a user's are.
PROBE_GAMES := $(call objects,web,$(addprefix tests/e2e/games/,input_probe.c preload.c views.c))
$(PROBE_GAMES): private FLAGS_web += -Dmain=$(basename $(@F))_main -w
$(PROBE_GAMES) build/obj/web/tests/web/probe.o: | $(WEB_HEADERS)
test-programs: build/tests/web/probe.js
build/tests/web/probe.js: build/obj/web/tests/web/probe.o $(PROBE_GAMES) build/lib/web/libkiln.a $(SDL2_WEB) $(WEB_LINK_FLAGS)
	$(call link_web,-O1)

# The JavaScript tools of the tests and of `make lint`.
.PHONY: npm-packages
npm-packages: build/npm/installed
build/npm/installed: tests/web/package.json tests/web/package-lock.json
	@echo "  install npm packages"
	@install -D -m 644 -t $(@D) $^
	@cd $(@D) && npm ci --silent --ignore-scripts --no-audit --no-fund
	@touch $@

WEB_ONLY := engine/gpu/gl/webgl.c engine/platform/browser.c
$(addprefix lint-tidy/,$(WEB_ONLY)): | $(WEB_HEADERS)
$(addprefix lint-tidy/,$(WEB_ONLY)): private tidy_flags_for = -std=gnu11 --target=wasm32-unknown-emscripten \
	--sysroot=$(shell em-config CACHE)/sysroot $(INCLUDES_web)

test-programs: web-site web-runtime npm-packages
