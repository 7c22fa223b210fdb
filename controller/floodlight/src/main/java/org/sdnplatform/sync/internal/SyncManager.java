package org.sdnplatform.sync.internal;

import org.jspecify.annotations.NullMarked;

/** Shares state among the controllers of a cluster. */
@NullMarked
public class SyncManager {}
