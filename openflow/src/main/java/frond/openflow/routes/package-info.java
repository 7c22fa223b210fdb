/** The way from any switches' rules back to routes and classes. */
@NullMarked
package frond.openflow.routes;

import org.jspecify.annotations.NullMarked;
