# The libraries that other people link: the engine and the blob readers, and for each system a folder of all that a
# game needs to run where nothing is installed.
OBJCOPY ?= objcopy
# Structures may grow with each release, so each has a name of its own.
SHARED_LIBRARY := libkiln.so.$(basename $(VERSION))
LINUX_LIBRARIES := $(addprefix build/lib/,libkiln.a $(SHARED_LIBRARY) libkiln-format.a)
FORMAT_HEADER := build/include/kiln/format.h

# So that the libraries can go into a shared object. Calls within the engine stay direct.
build/obj/release/engine/%.o: FLAGS_release += -fPIC -fno-semantic-interposition

# One object in which only the public names stay global, so that the engine's own cannot clash with a game's.
build/obj/release/kiln.o: $(call objects,release,$(ENGINE_SOURCES) $(GL_SOURCES))
	@$(LD) --relocatable -o $@ $^
	@$(OBJCOPY) --wildcard --keep-global-symbol='kiln_*' $@

# Here every name is public, with the prefix that the header gives it.
build/obj/release/kiln-format.o: $(call objects,release,$(FORMAT_SOURCES))
	@$(LD) --relocatable -o $@ $^
	@$(OBJCOPY) $$(nm --extern-only --defined-only $@ | awk '{ print "--redefine-sym", $$3 "=kiln_" $$3 }') $@

build/lib/lib%.a: build/obj/release/%.o
	$(archive)

build/lib/$(SHARED_LIBRARY): build/obj/release/kiln.o
	@echo '{ global: kiln_*; local: *; };' >$<.map
	$(call link,release,-shared $(addprefix -Xlinker ,-soname=$(@F) --no-undefined --version-script=$<.map) $(ENGINE_LIBRARIES))

$(FORMAT_HEADER): build_rules/make-format-header.sh $(wildcard engine/format/*.h engine/include/kiln/*.h)
	@mkdir -p $(@D)
	@$< >$@

# A DLL, since Visual C++ cannot take MinGW's objects.
build/d3d11/kiln-format.def: $(call objects,d3d11,$(FORMAT_SOURCES))
	@mkdir -p $(@D)
	@{ printf 'LIBRARY kiln-format.dll\nEXPORTS\n' && $(MINGW)-nm --extern-only --defined-only $^ | \
		sed -n -e 's/.* T \(.*\)/kiln_\1=\1/p' -e 's/.* [DR] \([a-z].*\)/kiln_\1=\1 DATA/p'; } >$@

build/d3d11/kiln-format.dll: $(call objects,d3d11,$(FORMAT_SOURCES)) build/d3d11/kiln-format.def
	$(call link,d3d11,-shared build/d3d11/kiln-format.def -static -s)

build/d3d11/manifest.o: build_rules/installed/game.manifest
	@mkdir -p $(@D)
	@echo '1 24 "$<"' | $(MINGW)-windres --output-format=coff --output=$@

# $(call stage_runtime,SDL2,FILES): lib/, include/SDL2/ and licenses/ in build/runtime/SYSTEM.
define stage_runtime
	@rm -rf $@
	@install -D -m 644 -t $@/lib $(2)
	@install -D -m 644 -t $@/include/SDL2 $(1)/include/SDL2/*.h
	@build_rules/copy-licenses.sh $(@F) $@/licenses
	@build_rules/copy-pinned-licenses.sh $@/licenses $(PACK_CODEC_FOLDERS) $(bcdec_FOLDER)
endef

.PHONY: build/runtime/linux build/runtime/windows
build/runtime/linux: $(SDL2_LINUX)/lib/libSDL2.a
	$(call stage_runtime,$(SDL2_LINUX),$^ "$$($(CC) -print-file-name=libGLEW.a)")

build/runtime/windows: $(D3D11_LIBRARY) build/gl-windows/kiln.dll build_rules/installed/game.manifest \
		$(addprefix build/d3d11/,manifest.o kiln-format.dll libkiln-format.dll.a kiln-format.def)
	$(call stage_runtime,$(SDL2_MINGW),$(filter-out build/gl-windows/%,$^))
	@install -D -m 644 -t $@/lib/gl build/gl-windows/kiln.dll
	@build_rules/copy-pinned-licenses.sh $@/licenses $(glew_FOLDER)
	@for name in kiln kiln-format; do cp $@/lib/lib$$name.dll.a $@/lib/$$name.lib; done

INCLUDES_docs = $(INCLUDES_engine) -Ibuild/include
lint-tidy/docs/examples/read_blobs.c: | $(FORMAT_HEADER)
