# The kits, each a folder that runs wherever it is unpacked.
WINDOWS_DOWNLOAD := build/dist/kiln-$(VERSION)-windows
LINUX_DOWNLOAD := build/dist/kiln-$(VERSION)-linux-gl

# These need nothing of the system but the C library and its OpenGL driver.
PORTABLE_PROGRAMS := build/portable/kiln-game build/portable/kiln-view
PORTABLE_LIBRARIES := -s -l:libGLEW.a -lGL -lm -ldl -pthread
build/portable/kiln-game: $(call objects,release,$(GAME_SOURCES))
build/portable/kiln-view: $(call objects,release,$(VIEW_SOURCES))
$(PORTABLE_PROGRAMS): build/obj/release/engine.a $(SDL2_LINUX)/lib/libSDL2.a
	$(call link,release,$(PORTABLE_LIBRARIES))

# Its shared libraries travel with it. Unlike the newer kind of path, this one also serves the libraries that they need.
BUILDER_LIBRARIES := lib/kiln/builder
build/portable/kiln: $(call objects,release,$(CLI_SOURCES)) build/obj/release/tools.a $(TOOL_ARCHIVES)
	$(call link,release,-s -Xlinker --disable-new-dtags -Xlinker -rpath='$$ORIGIN/$(BUILDER_LIBRARIES)' $(TOOL_LIBRARIES))

# $(call stage_download,FOLDER,PLATFORM,PROGRAMS)
define stage_download
	@install -D -t $(1) $(3)
	@install -D -m 644 -t $(1)/data build/shipped/$(2).pack
	@install -m 644 build_rules/download-readme.txt $(1)/README.txt
endef

# $(call windows_download,API,PROGRAMS): lib/kiln.dll is for the kit's own API, and the other is in a folder beside it.
define windows_download
	@rm -rf $(WINDOWS_DOWNLOAD)-$(1) $(WINDOWS_DOWNLOAD)-$(1).zip
	$(call stage_download,$(WINDOWS_DOWNLOAD)-$(1),$(1),$(WINDOWS_BUILDER) $(2))
	@cp -r build/runtime/windows/. $(WINDOWS_DOWNLOAD)-$(1)
	$(if $(filter gl,$(1)),@cd $(WINDOWS_DOWNLOAD)-gl/lib && mkdir d3d11 && mv kiln.dll d3d11 && mv gl/kiln.dll . && rmdir gl)
	@[ ! -d build/runtime/web ] || { mkdir $(WINDOWS_DOWNLOAD)-$(1)/lib/kiln && cp -r build/runtime/web $(WINDOWS_DOWNLOAD)-$(1)/lib/kiln; }
	$(call builder_licenses,windows,$(WINDOWS_DOWNLOAD)-$(1)/licenses)
	@build_rules/install-common.sh $(VERSION) $(WINDOWS_DOWNLOAD)-$(1) manual
	@cd build/dist && zip -qrmX $(notdir $(WINDOWS_DOWNLOAD)-$(1).zip $(WINDOWS_DOWNLOAD)-$(1))
	@echo "  package $(WINDOWS_DOWNLOAD)-$(1).zip"
endef

.PHONY: downloads d3d11-download gl-windows-download linux-download
downloads: d3d11-download gl-windows-download linux-download
d3d11-download gl-windows-download: $(WINDOWS_BUILDER) build/runtime/windows installed-parts

d3d11-download: $(D3D11_PROGRAMS)
	$(call windows_download,d3d11,$(D3D11_PROGRAMS))

gl-windows-download: $(GL_WINDOWS_PROGRAMS)
	$(call windows_download,gl,$(GL_WINDOWS_PROGRAMS))

# An installation, with the programs at its top, and pkg-config files that follow it.
linux-download: $(PORTABLE_PROGRAMS) build/portable/kiln installed-parts
	@rm -rf $(LINUX_DOWNLOAD) $(LINUX_DOWNLOAD).tar.gz
	@build_rules/install-files.sh $(VERSION) $(LINUX_DOWNLOAD) ""
	$(call stage_download,$(LINUX_DOWNLOAD),gl,$(PORTABLE_PROGRAMS) build/portable/kiln)
	@cd $(LINUX_DOWNLOAD) && ln -sf ../kiln ../kiln-game ../kiln-view bin/ && ln -s share/doc/kiln manual && \
		sed -i 's|^prefix=.*|prefix=$${pcfiledir}/../..|' lib/pkgconfig/*.pc && rm -r share/kiln/data && \
		strip --strip-debug lib/*.a lib/*.so
	@build_rules/copy-licenses.sh linux $(LINUX_DOWNLOAD)/licenses
	$(call builder_licenses,linux,$(LINUX_DOWNLOAD)/licenses)
	@build_rules/copy-shared-libraries.sh build/portable/kiln $(addprefix $(LINUX_DOWNLOAD)/,$(BUILDER_LIBRARIES) licenses)
	@cd build/dist && tar --owner=0 --group=0 --remove-files -czf $(notdir $(LINUX_DOWNLOAD).tar.gz $(LINUX_DOWNLOAD))
	@echo "  package $(LINUX_DOWNLOAD).tar.gz"
