/** What the page draws, as the records that its {@code types.js} describes. */
@NullMarked
package frond.cli.web.data;

import org.jspecify.annotations.NullMarked;
