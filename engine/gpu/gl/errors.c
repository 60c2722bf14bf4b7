#include "gpu/gl/gl.h"

int gl_limit(GLenum name) {
    GLint limit = 0;
    glGetIntegerv(name, &limit);
    return limit;
}

// Asking a browser would wait for its GPU process. It prints each error in the console, and answers a lack of memory by
// taking the context away, which the page reports.
GLenum gl_take_error(void) {
    return IS_WEBGL ? GL_NO_ERROR : glGetError();
}

bool gl_check(const char *action, gpu_error *error) {
    GLenum code = gl_take_error();
    if (code == GL_OUT_OF_MEMORY) {
        return gpu_fail(error, "cannot %s: the graphics driver is out of memory", action);
    }
    return code == GL_NO_ERROR || gpu_fail(error, "cannot %s: OpenGL error 0x%04X", action, code);
}
