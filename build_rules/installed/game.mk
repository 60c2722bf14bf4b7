# Builds, plays and ships a game in C. The Makefile that `kiln init` writes sets KILN_PREFIX and includes this.
#
#     make            build/GAME, with its data in build/data
#     make run        plays it, and shows each edit of content/ as it is saved; ARGS go to the game
#     make windows    build/windows/GAME.exe, with MinGW
#     make web        build/web, a static site, with Emscripten
#     make run-web    serves it on localhost, and shows each edit of content/ as it is saved; PORT is 8000
#     make dist       an archive in build/dist for each system whose compiler is here
#     make dist-linux, dist-windows or dist-web
#     make manual     prints the folder of the manual and its examples
#     make clean
#
# Set any of these before the include.
GAME ?= game
SOURCES ?= $(wildcard *.c)
CONTENT ?= content
# More files or folders for the archives, such as a README or the licence of a font.
DIST_FILES ?=
CFLAGS ?= -O2 -g -Wall -Wextra
# What the game draws with on Windows: d3d11 or gl.
WINDOWS_API ?= d3d11
WINDOWS_CC ?= x86_64-w64-mingw32-gcc
# Debian's Emscripten needs Debian's Node modules, which a Node from elsewhere does not look for.
WEB_CC ?= NODE_PATH=$${NODE_PATH:-/usr/share/nodejs} emcc
WEB_LDFLAGS ?= -O2
# Your own index.html, in place of Kiln's.
WEB_PAGE ?=
# LDLIBS, WINDOWS_LDLIBS and WEB_LDLIBS are your own libraries for each system.

KILN ?= '$(KILN_PREFIX)/bin/kiln'
# Each system's data has a folder of its own, and through this they share bakes and compressed textures.
export KILN_CACHE := $(or $(KILN_CACHE),build/cache)
kiln_space := $() $()
# $(call kiln_file,PATH): a file of the installation, as a prerequisite.
kiln_file = $(subst $(kiln_space),\ ,$(KILN_PREFIX))/$(1)
# $(call kiln_runtime,SYSTEM)
kiln_runtime = '$(KILN_PREFIX)/lib/kiln/$(1)'
kiln_includes = -I'$(KILN_PREFIX)/include' $(foreach folder,include include/SDL2,-I$(call kiln_runtime,$(1))/$(folder))
kiln_objects = $(SOURCES:%.c=build/obj/$(1)/%.o)
# $(call kiln_require,SYSTEM): kiln_lack_SYSTEM says why nothing can be built for it, or is empty.
kiln_require = $(if $(kiln_lack_$(1)),$(error $(kiln_lack_$(1))))

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all data run windows web run-web dist dist-linux dist-windows dist-web manual clean
.PHONY: kiln-dll kiln-page kiln-windows-tools kiln-web-tools kiln-pack-gl kiln-pack-d3d11 kiln-pack-web
all: build/$(GAME) data

data:
	$(KILN) build $(CONTENT) -o build/data --platform gl

# Mistakes in the content are what watching is for, so they do not keep the game from starting. Nor does a bake, which
# the watcher finishes.
run: build/$(GAME)
ifeq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	$(KILN) build $(CONTENT) -o build/data --platform gl
	build/$(GAME) $(ARGS) --screenshot build/screenshot.png
	@echo "There is no display, so here is a picture of the game: build/screenshot.png"
else
	-$(KILN) build $(CONTENT) -o build/data --platform gl --draft
	@$(KILN) watch $(CONTENT) -o build/data --platform gl & watcher=$$!; \
		trap 'kill $$watcher 2>/dev/null' EXIT; trap 'exit 130' INT TERM HUP; build/$(GAME) $(ARGS)
endif

manual:
	@echo '$(KILN_PREFIX)/share/doc/kiln'

clean:
	rm -rf build

# ---- Linux ----

build/obj/linux/%.o: %.c $(call kiln_file,lib/libkiln.a)
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) $(call kiln_includes,linux) -MMD -MP -c $< -o $@

# Kiln, SDL and GLEW go inside, so the program that you test is the one that you ship.
build/$(GAME): $(call kiln_objects,linux)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS) '$(KILN_PREFIX)/lib/libkiln.a' \
		-L$(call kiln_runtime,linux)/lib -lSDL2 -lGLEW -l:libGL.so.1 -lm -ldl -pthread

# ---- Windows ----

kiln_dll_d3d11 = $(call kiln_runtime,windows)/lib/kiln.dll
kiln_dll_gl = $(call kiln_runtime,windows)/lib/gl/kiln.dll

kiln_lack_windows = $(shell if ! test -d $(call kiln_runtime,windows); then \
		echo "Kiln was installed without its Windows library; run 'make d3d11' in its checkout, and install it again"; \
	elif ! command -v $(firstword $(WINDOWS_CC)) >/dev/null; then \
		echo "there is no $(WINDOWS_CC); on Debian it is in the package gcc-mingw-w64-x86-64-win32"; fi)

kiln-windows-tools:
	$(if $(kiln_dll_$(WINDOWS_API)),,$(error WINDOWS_API is '$(WINDOWS_API)', but it must be d3d11 or gl))
	@$(call kiln_require,windows):

build/obj/windows/%.o: %.c $(call kiln_file,lib/libkiln.a) | kiln-windows-tools
	@mkdir -p $(@D)
	$(WINDOWS_CC) $(CPPFLAGS) $(CFLAGS) -DSDL_MAIN_HANDLED= $(call kiln_includes,windows) -MMD -MP -c $< -o $@

# -mwindows keeps Windows from opening a console for it.
build/windows/$(GAME).exe: $(call kiln_objects,windows) | kiln-dll
	@mkdir -p $(@D)
	$(WINDOWS_CC) $(CFLAGS) -mwindows -static-libgcc -s -o $@ $^ $(WINDOWS_LDLIBS) \
		$(call kiln_runtime,windows)/lib/manifest.o -L$(call kiln_runtime,windows)/lib -lkiln

# The program is the same for both APIs, and only this differs.
kiln-dll: kiln-windows-tools
	install -C -D -t build/windows $(kiln_dll_$(WINDOWS_API))

windows: build/windows/$(GAME).exe
	$(KILN) build $(CONTENT) -o build/windows/data --platform $(WINDOWS_API)

# ---- Browsers ----

kiln_web = $(call kiln_runtime,web)
# Emscripten changes its C library's structures between versions, so a game might link and still go wrong.
kiln_lack_web = $(shell if ! have=$$($(WEB_CC) -dumpversion 2>/dev/null); then \
		echo "Emscripten is not installed; on Debian it is the package emscripten"; \
	elif ! need=$$(cat $(kiln_web)/lib/emscripten-version 2>/dev/null); then \
		echo "Kiln was installed without its library for browsers; run 'make install' in its checkout again"; \
	elif [ "$$have" != "$$need" ]; then \
		echo "Kiln's library is for Emscripten $$need, and this is $$have; use that version, or install Kiln from its" \
			"source with this one"; fi)

kiln-web-tools:
	@$(call kiln_require,web):

build/obj/web/%.o: %.c $(call kiln_file,lib/libkiln.a) | kiln-web-tools
	@mkdir -p $(@D)
	$(WEB_CC) $(CPPFLAGS) $(CFLAGS) $(call kiln_includes,web) -MMD -MP -c $< -o $@

# The page asks for these names, whatever GAME is.
build/web/game.js: $(call kiln_objects,web)
	@mkdir -p $(@D)
	$(WEB_CC) -o $@ $^ $(WEB_LDLIBS) $(kiln_web)/lib/libkiln.a $(kiln_web)/lib/libSDL2.a @$(kiln_web)/lib/link-flags \
		$(WEB_LDFLAGS)

kiln-page: build/web/game.js
	@install -m 644 -t build/web $(kiln_web)/site/*
	@$(if $(WEB_PAGE),install -m 644 $(WEB_PAGE) build/web/index.html)
	@cp -rL $(kiln_web)/licenses $(DIST_FILES) build/web/

web: kiln-page kiln-pack-web
	@install -D -m 644 -t build/web/data build/shipped/web/web.pack

run-web: kiln-page
	@sh $(kiln_web)/serve.sh build/web $(KILN) $(CONTENT)

# ---- Shipping ----

# $(call kiln_dist_if_able,SYSTEM,LACK)
kiln_dist_if_able = $(if $(2),echo "note: there is no $(GAME)-$(1).zip: $(2)",$(MAKE) --no-print-directory \
	-f $(firstword $(MAKEFILE_LIST)) dist-$(1))

kiln_lack_zip = $(if $(shell command -v zip),,zip is not installed)

dist: dist-linux
	+@$(call kiln_dist_if_able,windows,$(or $(kiln_lack_windows),$(kiln_lack_zip)))
	+@$(call kiln_dist_if_able,web,$(or $(kiln_lack_web),$(kiln_lack_zip)))

# Apart from build/data, which a running game may be reading.
kiln-pack-gl kiln-pack-d3d11 kiln-pack-web: kiln-pack-%:
	$(KILN) build $(CONTENT) -o build/shipped/$* --platform $* --compress

# $(call kiln_stage,SYSTEM,PLATFORM,PROGRAM_FILES)
define kiln_stage
	@rm -rf build/dist/$(GAME)-$(1) build/dist/$(GAME)-$(1).*
	@install -D -t build/dist/$(GAME)-$(1) $(3)
	@install -D -m 644 -t build/dist/$(GAME)-$(1)/data build/shipped/$(2)/$(2).pack
	@cp -rL $(call kiln_runtime,$(1))/licenses $(DIST_FILES) build/dist/$(GAME)-$(1)/
endef

dist-linux: build/$(GAME) kiln-pack-gl
	$(call kiln_stage,linux,gl,--strip $<)
	cd build/dist && tar --owner=0 --group=0 --remove-files -czf $(GAME)-linux.tar.gz $(GAME)-linux

dist-windows: build/windows/$(GAME).exe $(addprefix kiln-pack-,$(filter gl d3d11,$(WINDOWS_API)))
	$(call kiln_stage,windows,$(WINDOWS_API),$< build/windows/kiln.dll)
	cd build/dist && zip -qrmX $(GAME)-windows.zip $(GAME)-windows

# Hosts such as itch.io want index.html at the top.
dist-web: web
	$(call kiln_stage,web,web,-m 644 $(addprefix build/web/,index.html kiln.js kiln.css game.js game.wasm))
	cd build/dist/$(GAME)-web && zip -qrmX ../$(GAME)-web.zip . && rmdir ../$(GAME)-web

-include $(patsubst %.o,%.d,$(foreach system,linux windows web,$(call kiln_objects,$(system))))
