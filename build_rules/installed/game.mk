# Builds, plays and ships a game in C. The Makefile that `kiln init` writes sets KILN_PREFIX and includes this.
#
#     make            build/GAME, with its data in build/data
#     make run        plays it, and shows each edit of content/ as it is saved; ARGS go to the game
#     make windows    build/windows/GAME.exe, with MinGW
#     make dist       an archive for each system in build/dist; dist-linux and dist-windows make one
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
# LDLIBS and WINDOWS_LDLIBS are your own libraries for each system.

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

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all data run windows dist dist-linux dist-windows manual clean kiln-packs kiln-dll kiln-windows-tools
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

kiln-windows-tools:
	$(if $(kiln_dll_$(WINDOWS_API)),,$(error WINDOWS_API is '$(WINDOWS_API)', but it must be d3d11 or gl))
	@test -d $(call kiln_runtime,windows) || { echo "error: Kiln was installed without its Windows library;" \
		"run 'make d3d11' in its checkout, and install it again" >&2; exit 1; }
	@command -v $(firstword $(WINDOWS_CC)) >/dev/null || { echo "error: there is no $(WINDOWS_CC);" \
		"on Debian it is in the package gcc-mingw-w64-x86-64-win32" >&2; exit 1; }

build/obj/windows/%.o: %.c $(call kiln_file,lib/libkiln.a) | kiln-windows-tools
	@mkdir -p $(@D)
	$(WINDOWS_CC) $(CPPFLAGS) $(CFLAGS) -DSDL_MAIN_HANDLED= $(call kiln_includes,windows) -MMD -MP -c $< -o $@

# -mwindows keeps Windows from opening a console for it.
build/windows/$(GAME).exe: $(call kiln_objects,windows)
	@mkdir -p $(@D)
	$(WINDOWS_CC) $(CFLAGS) -mwindows -static-libgcc -s -o $@ $^ $(WINDOWS_LDLIBS) \
		$(call kiln_runtime,windows)/lib/manifest.o -L$(call kiln_runtime,windows)/lib -lkiln

# The program is the same for both APIs, and only this differs.
kiln-dll: kiln-windows-tools
	install -C -D -t build/windows $(kiln_dll_$(WINDOWS_API))

windows: build/windows/$(GAME).exe kiln-dll
	$(KILN) build $(CONTENT) -o build/windows/data --platform $(WINDOWS_API)

# ---- Shipping ----

dist: dist-linux dist-windows

# Apart from build/data, which a running game may be reading.
kiln-packs:
	$(KILN) build $(CONTENT) -o build/shipped --compress

# $(call kiln_stage,SYSTEM,PLATFORM,PROGRAM_FILES)
define kiln_stage
	@rm -rf build/dist/$(GAME)-$(1) build/dist/$(GAME)-$(1).*
	@install -D -t build/dist/$(GAME)-$(1) $(3)
	@install -D -m 644 -t build/dist/$(GAME)-$(1)/data build/shipped/$(2).pack
	@cp -rL $(call kiln_runtime,$(1))/licenses $(DIST_FILES) build/dist/$(GAME)-$(1)/
endef

dist-linux: build/$(GAME) kiln-packs
	$(call kiln_stage,linux,gl,--strip $<)
	cd build/dist && tar --owner=0 --group=0 --remove-files -czf $(GAME)-linux.tar.gz $(GAME)-linux

dist-windows: build/windows/$(GAME).exe kiln-dll kiln-packs
	$(call kiln_stage,windows,$(WINDOWS_API),$< build/windows/kiln.dll)
	cd build/dist && zip -qrmX $(GAME)-windows.zip $(GAME)-windows

-include $(patsubst %.o,%.d,$(call kiln_objects,linux) $(call kiln_objects,windows))
