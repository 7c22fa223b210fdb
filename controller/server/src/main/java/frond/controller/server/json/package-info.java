/** The services' values to and from ONOS's JSON. */
@NullMarked
package frond.controller.server.json;

import org.jspecify.annotations.NullMarked;
