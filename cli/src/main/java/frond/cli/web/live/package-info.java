/** The server's side of the live page. */
@NullMarked
package frond.cli.web.live;

import org.jspecify.annotations.NullMarked;
