# The Windows programs and library with the OpenGL back end. Its kiln.dll has the exports of Direct3D's, so a game
# chooses its API by which of the two lies beside it.
glew_ARCHIVE := glew trixie 971e9bd3e3561e2c33cd1722129a1a44186790e93f4a79e843a0dc8bd1fb1db1
glew_UNPACK := LICENSE.txt include src/glew.c
glew_SOURCES := src/glew.c
# It runs once, and takes long to optimise.
glew_FLAGS := -O0 -Iinclude -DGLEW_STATIC -DGLEW_NO_GLU
glew_SYSTEMS :=
$(eval $(call pinned_library,glew))

CC_gl-windows := $(CC_d3d11)
FLAGS_gl-windows := $(filter-out -DKILN_D3D11,$(FLAGS_d3d11)) -DGLEW_STATIC -DGLEW_NO_GLU
$(eval $(call compile_rule,gl-windows))
build/obj/gl-windows/%.o: private includes_for = $(INCLUDES_d3d11) -isystem $(glew_FOLDER)/source/include

# These are the same for both APIs, so they are compiled once.
WINDOWS_COMMON := $(call sources_in,engine/base engine/format engine/animation engine/platform)
GL_WINDOWS_OWN := $(call objects,gl-windows,$(filter-out $(WINDOWS_COMMON),$(ENGINE_SOURCES)) $(GL_SOURCES))
GL_WINDOWS_ENGINE := $(GL_WINDOWS_OWN) $(call objects,d3d11,$(WINDOWS_COMMON)) $(glew_FOLDER)/windows.a
GL_WINDOWS_LIBRARIES := $(SDL2_MINGW_LIBRARIES) -lopengl32
GL_WINDOWS_PROGRAMS := build/gl-windows/kiln-game.exe build/gl-windows/kiln-view.exe

.PHONY: gl-windows-programs
gl-windows-programs: $(GL_WINDOWS_PROGRAMS) build/gl-windows/kiln.dll

$(GL_WINDOWS_OWN): | $(D3D11_HEADERS) $(glew_FOLDER)/unpacked

build/gl-windows/kiln-game.exe: $(D3D11_GAME)
build/gl-windows/kiln-view.exe: $(D3D11_VIEW)
$(GL_WINDOWS_PROGRAMS): $(GL_WINDOWS_ENGINE)
	$(call link,gl-windows,$(GL_WINDOWS_LIBRARIES))

build/gl-windows/kiln.dll: $(GL_WINDOWS_ENGINE) build/d3d11/kiln.def
	$(call link,gl-windows,-shared build/d3d11/kiln.def $(GL_WINDOWS_LIBRARIES))
