/** The REST API, with the paths and field names of ONOS. */
@NullMarked
package frond.controller.server.rest;

import org.jspecify.annotations.NullMarked;
