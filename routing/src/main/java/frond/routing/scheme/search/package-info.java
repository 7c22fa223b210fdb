/** What the schemes' searches share. */
@NullMarked
package frond.routing.scheme.search;

import org.jspecify.annotations.NullMarked;
