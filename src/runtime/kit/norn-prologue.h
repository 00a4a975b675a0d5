#define NORN_FOR_GAMES

/* A history must not depend on how a game is compiled, so every operation on a double is rounded by
 * itself, in the order written, whatever -ffast-math, -ffp-contract or /fp:fast say. */
#if defined(__clang__)
#if defined(__x86_64__) || defined(__i386__)
#pragma float_control(precise, on)
#elif defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "Clang's fast math would change histories: compile this file with -fno-fast-math"
#endif
#pragma clang fp contract(off)
/* Clang's -ffp-contract=fast ignores pragmas, but cannot fuse what has been stored. */
#define NORN_ROUNDED(product) ((volatile double){ product })
#elif defined(__GNUC__)
#pragma GCC optimize("no-fast-math", "fp-contract=off")
/* Under -Os and -Oz, these passes make this file longer. */
#ifdef __OPTIMIZE_SIZE__
#pragma GCC optimize("no-inline-functions-called-once", "no-optimize-sibling-calls")
#pragma GCC optimize("no-caller-saves", "no-shrink-wrap", "no-guess-branch-probability")
#pragma GCC optimize("no-expensive-optimizations", "no-gcse", "no-forward-propagate")
#pragma GCC optimize("no-move-loop-invariants", "no-tree-loop-optimize", "no-tree-coalesce-vars")
#endif
#elif defined(_MSC_VER)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#endif

#if (defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2)                                     \
    || (defined(_M_IX86_FP) && _M_IX86_FP < 2)
#error "x87 arithmetic would change histories: compile with -msse2 -mfpmath=sse, or /arch:SSE2"
#endif

/* Callbacks ignore some parameters, and initializers leave out what is zero. */
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#endif
