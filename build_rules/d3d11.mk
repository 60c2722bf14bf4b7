# The Windows programs and library: the engine with the Direct3D 11 back end, cross-compiled with MinGW.
CC_d3d11 := $(MINGW)-gcc
# GCC would check formats against Microsoft's old printf, though it links MinGW's standard one.
FLAGS_d3d11 := -O2 -DKILN_D3D11 -D__USE_MINGW_ANSI_STDIO -Wno-format
$(eval $(call compile_rule,d3d11))

# MinGW must not see the host's C library, so the header-only libraries are linked into a folder of their own.
PORTABLE_HEADERS := build/obj/d3d11/include
INCLUDES_d3d11 := -Iengine -Iengine/include -isystem $(SDL2_MINGW)/include/SDL2 -isystem $(PORTABLE_HEADERS)
D3D11_HEADERS := $(PORTABLE_HEADERS) $(SDL2_MINGW)/lib/libSDL2.a
SDL2_MINGW_LIBRARIES := $(SDL2_MINGW)/lib/libSDL2.a -static -s -ldxguid \
	-luser32 -lgdi32 -lwinmm -limm32 -lole32 -loleaut32 -lshell32 -lsetupapi -lversion -luuid
D3D11_LIBRARIES := $(SDL2_MINGW_LIBRARIES) -ld3d11 -ldxgi

D3D11_ENGINE := $(call objects,d3d11,$(ENGINE_SOURCES) $(call sources_in,engine/gpu/d3d11) build/generated/built_in_d3d11.c)
D3D11_GAME := $(call objects,d3d11,$(GAME_SOURCES))
D3D11_VIEW := $(call objects,d3d11,$(VIEW_SOURCES))
D3D11_FAULTS := $(call objects,d3d11,tests/d3d11/device_faults.c)
D3D11_LISTER := $(call objects,d3d11,tests/d3d11/list_folder.c engine/platform/files_windows.c)
D3D11_PROGRAMS := build/d3d11/kiln-game.exe build/d3d11/kiln-view.exe
D3D11_LIBRARY := build/d3d11/kiln.dll build/d3d11/libkiln.dll.a build/d3d11/kiln.def

.PHONY: d3d11-programs wine-prefix
d3d11-programs: $(D3D11_PROGRAMS) $(D3D11_LIBRARY)

build/obj/d3d11/%.o: private includes_for = $(INCLUDES_d3d11)
$(sort $(D3D11_ENGINE) $(D3D11_GAME) $(D3D11_VIEW) $(D3D11_FAULTS)): | $(D3D11_HEADERS)

$(PORTABLE_HEADERS):
	@mkdir -p $@
	@ln -sf $(addprefix $(shell pkg-config --variable=includedir libxxhash)/,cglm stb xxhash.h) $@

build/d3d11/kiln-game.exe: $(D3D11_GAME) $(D3D11_ENGINE)
	$(call link,d3d11,$(D3D11_LIBRARIES))

build/d3d11/kiln-view.exe: $(D3D11_VIEW) $(D3D11_ENGINE)
	$(call link,d3d11,$(D3D11_LIBRARIES))

# SDL is inside, so a game reaches the one that has its window only if SDL's public functions are exported as well.
build/d3d11/kiln.def: $(D3D11_ENGINE) $(SDL2_MINGW)/lib/libSDL2.a
	@mkdir -p $(@D)
	@{ printf 'LIBRARY kiln.dll\nEXPORTS\n' && $(MINGW)-nm --print-file-name $^ | \
		sed -n -e 's/.* T \(kiln_.*\)/\1/p' -e 's/.*:SDL_dynapi.o:.* T \(SDL_.*\)/\1/p' | LC_ALL=C sort; } >$@

build/d3d11/kiln.dll: $(D3D11_ENGINE) build/d3d11/kiln.def
	$(call link,d3d11,-shared build/d3d11/kiln.def $(D3D11_LIBRARIES))

build/d3d11/lib%.dll.a: build/d3d11/%.def
	@$(MINGW)-dlltool --input-def $< --output-lib $@

# Wine's own folder of Windows files, apart from the user's. It takes several seconds to make.
WINE_PREFIX := $(THIRD_PARTY)/wine
wine-prefix: $(WINE_PREFIX)/ready

$(WINE_PREFIX)/ready:
	@echo "  set up  Wine in $(@D)"
	@mkdir -p $(@D)
	@. build_rules/wine-environment.sh && export WINEPREFIX='$(abspath $(@D))' && unset DISPLAY && \
		{ wineboot --init >$(@D)/log 2>&1 && wineserver --wait || { cat $(@D)/log; exit 1; }; }
	@touch $@
