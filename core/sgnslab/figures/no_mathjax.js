// Image exports load this empty script in place of MathJax, so that they need no network.
