/** Puts the page together as one document. Its scripts and styles are resources here. */
@NullMarked
package frond.cli.web.page;

import org.jspecify.annotations.NullMarked;
