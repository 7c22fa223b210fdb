/** A small HTTP server that guards whatever is mounted on it. */
@NullMarked
package frond.controller.server.http;

import org.jspecify.annotations.NullMarked;
