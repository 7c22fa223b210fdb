package org.restlet;

import org.jspecify.annotations.NullMarked;

/** An HTTP request. */
@NullMarked
public class Request {}
