// The shapes that the Java side sends, and what the views share. This file holds no code.
//
// Nodes and links go by their index. A *way* is one direction of a link: twice the link's index
// from a to b, and one more from b to a. Times are in seconds.

/** @typedef {import("d3").Selection<any, any, any, any>} Drawing */
/** @typedef {[number, number]} Point */
/** @typedef {{warnings?: string[], notes?: string[]}} Qualified any result; see ui/verdict.js */

/**
 * @typedef {object} Verdict the verifier's, on one plan
 * @property {number} pairs those that the network connects
 * @property {number} undelivered of those
 * @property {number} cutOffPairs the others
 * @property {boolean} deadlockFree
 * @property {number} classes
 * @property {string} buffers
 */

/**
 * @typedef {{name: string, host?: boolean, x?: number, y?: number, device?: string}} NetworkNode
 * @typedef {{a: number, b: number, oneWay?: boolean, portA?: string, portB?: string}} Link
 * @typedef {object} Network
 * @property {string} name
 * @property {number} nodeCount
 * @property {number} hostCount
 * @property {number} linkCount
 * @property {boolean} geographic whether x is a longitude and y a latitude
 * @property {NetworkNode[]} nodes
 * @property {Link[]} links
 * @property {number[]} down the links that the opened plan does without
 * @property {string[]} notes
 * @property {string} [leftOut] why there are no nodes and links here
 */

/**
 * @typedef {object} Tables
 * @property {number[]} labels by node
 * @property {number[][]} runs by node: from, to, way and number of entries, again and again. A way
 *   below zero stands for a group: -1 for the node's first
 * @property {{ways: number[], weights: number[]}[][]} groups by node
 * @property {string} rules by way: the letter of the tree's rule, or "-"; empty without a tree
 * @property {number[][]} [backups] by node, as `runs`; empty if the plan is not protected
 * @property {Lanes} [lanes] missing, as are the backups, where a network is too large
 *
 * @typedef {object} Lanes see LanesData.java
 * @property {number} tags
 * @property {boolean} rising
 * @property {boolean} byLabel
 * @property {number[]} turns
 * @property {number[]} stageTurns
 * @property {number[]} stageLanes
 * @property {{rows: string[], rowOf: number[], maps: string[][]}} [levels]
 *
 * @typedef {object} Load
 * @property {string} unit
 * @property {number[]} weights by way: how much its load counts towards the busiest link
 * @property {(Pair & {amount: number})[]} [demands] without them, each pair sends one unit; empty
 *   if there are too many for a page
 *
 * @typedef {object} Routing
 * @property {string} scheme
 * @property {number} entries
 * @property {number} maxEntries
 * @property {number} rules
 * @property {number} groups
 * @property {number} meanStretch
 * @property {number} maxStretch
 * @property {number} busiest
 * @property {Verdict} [verdict] none where the network is too large to check every scheme
 * @property {boolean} sampled
 * @property {number[]} load by way
 * @property {Tables} [tables]
 * @property {string} [leftOut] why there are no tables here
 *
 * @typedef {object} Plan
 * @property {Routing} routing
 * @property {string} metric
 * @property {number[]} costs by way, in the metric's unit
 * @property {string} buffers
 * @property {Load} load
 * @property {string[]} warnings
 *
 * @typedef {{routings: Routing[], notes: string[]}} Schemes
 * @typedef {{entries: number, maxEntries: number, meanStretch: number, maxStretch: number}} Size
 * @typedef {{points: Size[], notes: string[]}} Frontier
 * @typedef {Size & {scheme: string, busiestLink?: number}} SchemeSize
 * @typedef {{input: string, nodes: number, cutOffPairs?: number, schemes: SchemeSize[],
 *   remarks: string[]}} Compared
 * @typedef {{name: string, networks: Compared[], warnings: string[], notes: string[]}} ComparedSet
 * @typedef {{sets: ComparedSet[], warnings: string[]}} Comparison
 */

/**
 * @typedef {{mean: number, halfWidth?: number}} Estimate
 * @typedef {object} CurvePoint
 * @property {number} load
 * @property {number} runs
 * @property {Record<string, number>} outcomes
 * @property {number} dropped
 * @property {Estimate} [acceptedLoad]
 * @property {Estimate} [latencyMean]
 * @property {Estimate} [latencyP99]
 *
 * @typedef {object} Curve
 * @property {string} scheme
 * @property {string} classRule
 * @property {number} classes
 * @property {number} [stableLoad]
 * @property {number} [saturationLoad]
 * @property {number} [cutOffPairs]
 * @property {number} peakAcceptedLoad
 * @property {CurvePoint[]} points
 *
 * @typedef {{name: string, curves: Curve[], warnings: string[], notes: string[]}} Curves
 */

/**
 * @typedef {{node: number, way?: number, class: number}} Buffer without a way, a node's pool
 * @typedef {{source: number, destination: number}} Pair
 * @typedef {object} Recording
 * @property {Buffer[]} buffers
 * @property {{way: number, destination: number, from: number, to: number}[]} hops
 * @property {{buffer: number, destination: number, from: number, to?: number}[]} stays
 * @property {number[]} deliveries the time of each
 * @property {number} end
 * @property {boolean} cut whether the run went on after the end
 * @property {{formedAt: number,  cycle: Buffer[]}} [knot]
 *
 * @typedef {object} Replay
 * @property {(Pair & {packets: number})[]} flows
 * @property {number} bufferSize
 * @property {string} classRule
 * @property {number} classes
 * @property {Recording} unsafe
 * @property {Recording} safe
 *
 * @typedef {object} Deadlock
 * @property {{buffer: Buffer, flow: Pair}[]} cycle
 * @property {Replay} [replay]
 * @property {string} [noReplay] why
 *
 * @typedef {object} Injected
 * @property {Record<string, any>} summary as `frond emulate --json` has it
 * @property {number[]} utilization by way
 * @property {Recording} recording
 *
 * @typedef {Record<string, string>} Variables by name; an entry of a table is named as in `D[a]`
 * @typedef {object} Step
 * @property {number} time in ticks
 * @property {number} node
 * @property {number} [cause] the step that sent the message
 * @property {string} [message]
 * @property {string} text
 * @property {string[]} remarks
 * @property {Variables} variables after the step; of a table, only the entries that changed
 *
 * @typedef {object} AlgorithmRun
 * @property {string[]} nodes
 * @property {Variables[]} initialVariables by node
 * @property {Step[]} steps
 * @property {boolean} moreSteps
 * @property {number} messages
 * @property {number} rounds
 * @property {string[]} result
 * @property {boolean} finding whether the result is bad news
 * @property {string[]} properties
 * @property {{property: string, evidence: string}} [violation]
 * @property {boolean} partial whether the verdict leaves something out
 * @property {string[]} warnings
 */

/**
 * @typedef {object} Sections
 * @property {Network} network
 * @property {Plan} plan
 * @property {Schemes} schemes
 * @property {Frontier} frontier
 * @property {Curves} latency
 * @property {Deadlock} deadlock
 * @property {Comparison} comparison
 * @property {Curves[]} sweeps
 *
 * @typedef {object} Choice what the live page looks at
 * @property {string} network
 * @property {string} scheme
 * @property {string} buffers
 * @property {string} classes
 * @property {string} protect
 * @property {number[]} failed links
 *
 * @typedef {object} Algorithm
 * @property {string} name
 * @property {string} summary
 * @property {string} sample
 * @property {boolean} readsTopology
 * @property {{name: string, label?: string, description: string}[]} options
 *
 * @typedef {object} Menu what a server offers
 * @property {Choice} [opened]
 * @property {boolean} controller
 * @property {boolean} directed whether it takes the arcs of a file for one-way links
 * @property {number} mostBytes
 * @property {string[]} networks
 * @property {string[]} schemes
 * @property {string[]} buffers
 * @property {string[]} classes
 * @property {string[]} patterns
 * @property {string[]} spreads
 * @property {Algorithm[]} algorithms
 */

/**
 * @typedef {object} Live
 * @property {Menu} menu
 * @property {Choice | undefined} choice
 * @property {(path: string, body: object, signal: AbortSignal) => Promise<any>} job
 * @property {(file: File, signal: AbortSignal) => Promise<string>} keepFile leaves a file with the
 *   server, and gives its key: one for the state, and for the member `upload` of a request to run
 * @property {(link: number) => void} toggleLink
 *
 * @typedef {object} Picks what the reader has picked, kept in the state
 * @property {number} [node]
 * @property {number} [destination]
 * @property {import("d3").ZoomTransform} [zoom]
 *
 * @typedef {object} Context
 * @property {<K extends keyof Sections>(section: K, intact?: boolean) => Promise<Sections[K]>} get
 *   where `intact`, as it was before a live page failed any link
 * @property {Picks} picks
 * @property {AbortSignal} signal fires when the view is left
 * @property {Live} [live]
 *
 * @typedef {object} View
 * @property {string} id
 * @property {string} title
 * @property {(context: Context) => Promise<Node[]>} render
 */

export {};
