/** Options that several commands share, as picocli mixins. */
@NullMarked
package frond.cli.options;

import org.jspecify.annotations.NullMarked;
