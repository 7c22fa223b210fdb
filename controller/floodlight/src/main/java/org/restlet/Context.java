package org.restlet;

import org.jspecify.annotations.NullMarked;

/** A REST server's context. */
@NullMarked
public class Context {}
