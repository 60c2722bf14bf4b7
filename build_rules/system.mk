# Which of the builder's libraries are the system's on Linux: those whose version Kiln is tested with, which is Debian
# 12's or Debian 13's. Any other, and any that PINNED names, is built from its pinned archive; see parts/libraries.mk.
# Other versions may give other blobs, or none.
package_version = $(shell pkg-config --modversion $(1) 2>/dev/null)
# $(call header_version,HEADER,MACROS): for a library whose pkg-config file is missing or does not say.
header_version = $(shell echo '$(2)' | $(CC) $(CPPFLAGS) -E -P -imacros $(1) - 2>/dev/null | xargs | tr ' ' .)

# $(call system_library,NAME,VERSION_FOUND,VERSIONS_TESTED,LINKER_FLAGS)
define system_library
ifneq ($(and $(filter $(strip $(2)),$(3)),$(if $(filter all $(1),$(PINNED)),,wanted)),)
$(1)_SYSTEMS := windows
SYSTEM_VERSIONS += $(1)-$(strip $(2))
SYSTEM_LIBRARIES += $(4)
else
$(1)_SYSTEMS := linux windows
SYSTEM_VERSIONS += $(1)-pinned
endif
endef

$(eval $(call system_library,glslang, \
	$(call header_version,glslang/build_info.h,GLSLANG_VERSION_MAJOR GLSLANG_VERSION_MINOR GLSLANG_VERSION_PATCH), \
	12.0.0 15.2.0,$$(shell pkg-config --libs glslang spirv) -lglslang-default-resource-limits))
$(eval $(call system_library,spirv_cross,$(call package_version,spirv-cross-c-shared),0.54.0 0.64.0,-lspirv-cross-c-shared))
# Debian 12's 5.2.5 calls itself 5.2.4.
$(eval $(call system_library,assimp,$(call package_version,assimp),5.2.4,-lassimp))
$(eval $(call system_library,draco,$(call package_version,draco),1.5.5 1.5.6,-ldraco))
$(eval $(call system_library,unistring,$(call header_version,unistring/version.h,_LIBUNISTRING_VERSION),0x010000 0x010300, \
	-lunistring))

# Draco exports a copy of stb_image, which would take the place of the system's if it came first.
TOOL_LIBRARIES = $(MATH_LINK_FLAGS) $(TOOL_ARCHIVES) -lstb $(SYSTEM_LIBRARIES) -lz -lstdc++ -lm -pthread

# The compiler's dependency files leave out libraries' headers, so this file stands for them.
$(foreach variant,$(VARIANTS) fuzz,$(call objects,$(variant),$(call sources_in,tools))): build/obj/libraries
build/obj/libraries: compare-libraries
	@mkdir -p $(@D)
	@echo $(SYSTEM_VERSIONS) | cmp -s - $@ || echo $(SYSTEM_VERSIONS) >$@

.PHONY: libraries compare-libraries
libraries:
	@printf '%s\n' $(SYSTEM_VERSIONS)
