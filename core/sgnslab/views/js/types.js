// What Python sends to a view. Only `formula` is markup; every other string is shown as text.

/** @typedef {{f4?: string, f8?: string, list?: number[]}} Packed  floats of four or eight bytes in base 64, or plain */
/** @typedef {Float32Array | Float64Array} Floats */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * @typedef {object} Chosen  what the person has chosen; the host keeps it
 * @property {number} k
 * @property {number} dim
 * @property {string[]} cell  a word and a context, or nothing
 * @property {string} word  the word that is picked on the map, or ""
 * @property {string[]} words  the heatmaps' words, or nothing for the opening set
 * @property {string[]} analogy  a, b and c of "a is to b as c is to", or nothing
 * @property {number[]} map_camera  x, y and zoom, and in 3D yaw and pitch; or nothing, to follow the word
 * @property {number[]} matrix_camera  x, y and zoom, or nothing
 * @property {boolean} [isDragged]  while a gesture has not ended
 */
/** @typedef {Chosen & Record<string, any>} State  with the values of any other controls */
/** @typedef {(changes: Partial<State>, final: boolean) => void} Report  `final` ends a gesture */
/** @typedef {{part: string, series: string, key: string} & Partial<State>} Request  for a board's part */
/** @typedef {(lacking: Request[]) => void} Ask  each list replaces the one before */
/** @typedef {{asked: string[], rows: {word: string, cosine: number}[], contexts?: {word: string, theta: number}[], note: string, csv?: string}} Answers */

/**
 * @typedef {object} Data
 * @property {string} kind  which class of mount.js draws it
 * @property {Partial<State>} own  the first values of the state that the view keeps to itself
 * @property {string} layout  a class of view.css
 * @property {number} height  in pixels
 * @property {string} series  equal for fits that differ only in k and the dimension
 * @property {string} about  the settings in words, with {k} and {dimensions} to fill in
 * @property {string[]} offers  the parts of the state that a gesture may change
 * @property {Record<string, string>} colors
 * @property {Record<string, string>} words  the view's own wording
 * @property {Control[]} controls
 * @property {ChartSpec[]} charts
 * @property {any} [details]  what a special kind of view needs besides
 * @property {Matrix[]} matrices
 * @property {Objective} objective
 * @property {Cells} [cells]
 * @property {Trace} [trace]
 * @property {Pair} [pair]  the traced cell
 * @property {WordMap} [map]
 * @property {Answers} [answers]
 * @property {string[]} [notices]  of what was asked for and cannot be shown
 * @property {Fit} [fit]  the real fit, once there is one
 * @property {Fit[]} previews  fits at other values of k and the dimension
 * @property {string} [problem]  why there can be no fit
 * @property {{fit?: string, map?: string}} waiting  why the fit or the map has not come
 */

/**
 * @typedef {object} Control
 * @property {string} kind  "slider", "choice", "menu" or "text"
 * @property {string} name  of its part of the state
 * @property {string} label
 * @property {string} hint
 * @property {any[]} values
 * @property {string[]} [labels]  for the values
 * @property {number[]} [marked]  values to name under a slider
 */

/**
 * @typedef {object} ChartSpec
 * @property {string} name
 * @property {string} title
 * @property {Axis} x
 * @property {Axis} y
 * @property {boolean} [equal]  whether a unit is as long on both axes
 * @property {ChartMark[]} marks
 * @property {string[][]} [legend]  names, each with its colour
 */

/** @typedef {{range: number[], label?: string, names?: [number, string][]}} Axis  `names` stand in for its ticks */

/**
 * @typedef {object} ChartMark
 * @property {string} type  "line", "dots", "bars" or "arrows"
 * @property {number[][]} at  rows of x and y; for bars of y, from and to; for arrows of x, y, x and y
 * @property {string} color  "ink" is that of the page's text
 * @property {string[]} [colors]  one for each row
 * @property {string[]} [labels]
 * @property {number[]} [radii]
 * @property {number} [width]
 * @property {boolean} [dashed]
 * @property {boolean} [hollow]  for dots; a hollow bar has its label inside
 * @property {string} [grip]  the name under which its dots can be dragged
 */

/**
 * @typedef {object} Objective
 * @property {string} target  the formula of cells.js that θ is fitted to
 * @property {string} weighting
 * @property {number} x_max  GloVe's
 * @property {"sigmoid" | "identity" | null} link
 * @property {boolean} uses_k
 * @property {boolean} shifts  whether θ is close to a matrix that is the same at any k, less log k
 */

/**
 * @typedef {object} Cells
 * @property {string[]} words
 * @property {string[]} [contexts]  if they are not the words
 * @property {boolean} [has_two_vocabularies]
 * @property {Packed} n_wc  row by row; only the lower triangle if it is symmetric
 * @property {Packed} n_w
 * @property {Packed} noise
 * @property {Record<string, Packed>} given  whole matrices for which cells.js has no formula
 * @property {number[]} example  the row and column that a formula speaks of until one is chosen
 */

/**
 * @typedef {object} Matrix
 * @property {string} quantity
 * @property {string} title
 * @property {string} formula  MathML
 * @property {string} note
 * @property {Scale} scale
 * @property {(number | null)[]} [values]  row by row, if the browser has no formula for them
 * @property {boolean} [whole]  whether its values are small counts, which fit in a small cell
 * @property {number[][]} [outlined]  rows and columns
 */

/**
 * @typedef {object} Scale
 * @property {string} label
 * @property {string[]} colors
 * @property {number} low  on a log scale, a power of ten
 * @property {number} high
 * @property {boolean} log
 * @property {number[]} ticks  in the same units as `low`
 */

/**
 * @typedef {object} Fit
 * @property {number} k
 * @property {number} dim
 * @property {Packed} [W]  a row for each of the cells' words, such that θ = W Cᵀ
 * @property {Packed} [C]
 * @property {string} [agreement]  a sentence on how well it finds the real map
 * @property {Packed} [points]  a row for each word of the map
 */

/**
 * @typedef {object} WordMap
 * @property {string} title
 * @property {boolean} [geography]  whether any real map stands beside it
 * @property {boolean} [still]  whether it stays zoomed out when a word is picked
 * @property {boolean} [isOutdated]  whether its places answer an earlier state
 * @property {string[]} [lit]  the words that a saved copy highlights
 * @property {Places} [places]  once there is a layout
 */

/**
 * @typedef {object} Places
 * @property {Fit} fit
 * @property {string} series
 * @property {string} caption
 * @property {number} dims
 * @property {string[]} words  first those that have a point, then those that are placed beside others
 * @property {number[][]} beside  for each of the latter, its nearest words among the former
 * @property {number[]} groups  by word, an index into `regions`, or −1
 * @property {{color: string, words: number[]}[]} regions
 * @property {{title: string, labels: string[], is_scale: boolean}} [key]  if a column colours them; it labels each region, or a scale's ends
 * @property {Packed} [real_points]  east and north by word, or NaN
 * @property {number[]} labels  every word, in the order in which they get labels
 * @property {number[]} focus
 * @property {number[]} related
 * @property {number[][]} arrows
 */

/**
 * @typedef {object} Trace
 * @property {Line[]} lines  what follows from the count
 * @property {boolean} closable
 */

/**
 * @typedef {object} Line
 * @property {string} text  in which {name} stands for a number
 * @property {string} [quantity]
 * @property {number} [value]
 * @property {string} sign  "", "+", "−" or "="; a line with none is not part of a sum
 */

/**
 * @typedef {object} Pair
 * @property {string[]} words
 * @property {number} n_wc
 * @property {number} n_w
 * @property {number} noise
 * @property {number | null} theta
 * @property {Line[]} lines  how the occurrences become the count
 * @property {{tokens: string[][], source: string}[]} passages  each token with its class
 */

export {};
