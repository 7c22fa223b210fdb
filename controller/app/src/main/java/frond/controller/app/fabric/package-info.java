/** A topology tied to real switches and ports, and the plans made for it. */
@NullMarked
package frond.controller.app.fabric;

import org.jspecify.annotations.NullMarked;
