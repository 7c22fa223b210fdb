/** The commands {@code report} and {@code serve}. */
@NullMarked
package frond.cli.web;

import org.jspecify.annotations.NullMarked;
