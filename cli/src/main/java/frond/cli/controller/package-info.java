/** The commands that drive real switches: controller, mininet and export-flows. */
@NullMarked
package frond.cli.controller;

import org.jspecify.annotations.NullMarked;
