/* kith from C99. See docs/capi.md.
 *
 * Each call returns when its work is done. A call that fails leaves its list as it was, and sets
 * kith_message(). A member of a struct that is zero has its default. One thread at a time uses a
 * context and its lists. Handles may be destroyed in any order, and destroying null does nothing.
 */
#ifndef KITH_CAPI_H
#define KITH_CAPI_H
/* NOLINTBEGIN(modernize-*, readability-identifier-naming) */

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Errors */

typedef int kith_status;
enum {
  KITH_OK,
  KITH_INVALID_ARGUMENT,
  KITH_OUT_OF_MEMORY,
  KITH_DEVICE_ERROR,
  KITH_TOO_NARROW,    /* a padded array cannot hold the longest row */
  KITH_NOT_READY,     /* the list has not been built, or is due for a rebuild */
  KITH_OTHER_RUNTIME, /* the caller's OpenMP runtime is not kith's */
  KITH_INTERNAL_ERROR
};

/* Why this thread's latest failed call failed. It lasts until the next one that fails. */
const char* kith_message(void);

/* KITH_OK if the caller shares threads and mapped arrays with kith, or has no OpenMP runtime. */
kith_status kith_check_runtime(void);

/* For bindings' own checks: sets the message, and returns KITH_INVALID_ARGUMENT. */
kith_status kith_refuse(const char* message);

/* Contexts */

typedef struct kith_context kith_context;

enum { KITH_ANYWHERE, KITH_ON_HOST, KITH_ON_DEVICE };

typedef struct kith_context_options {
  int place;            /* by default OpenMP's default device, else the host */
  int device;           /* the OpenMP device number, for KITH_ON_DEVICE */
  int threads;          /* by default as many as the caller's OpenMP would use now */
  int first_index;      /* 0 or 1: where all indices, offsets and labels start */
  int64_t memory_limit; /* in bytes; by default whatever is free */
} kith_context_options;

/* `options` may be null. */
kith_status kith_create_context(const kith_context_options* options, kith_context** context);
/* The options, with the place, device and threads that were chosen. */
kith_status kith_describe_context(const kith_context* context, kith_context_options* options);
void kith_destroy_context(kith_context* context);

/* Memory */

/* What a pointer points to. For a context on the host, all three are host memory. */
enum {
  KITH_HOST,   /* host memory, which is copied as needed */
  KITH_DEVICE, /* the context's device: from kith_allocate, omp_target_alloc or cudaMalloc */
  KITH_MAPPED  /* a host array that a `map` clause has put on that device; its copy is used */
};

/* Device memory for callers without an offloading compiler. It lasts at most as long as `context`.
 */
kith_status kith_allocate(kith_context* context, int64_t bytes, void** memory);
kith_status kith_free(kith_context* context, void* memory);
kith_status kith_copy(kith_context* context, void* to, int to_memory, const void* from,
                      int from_memory, int64_t bytes);

/* Points and cells */

enum { KITH_FLOAT = 1, KITH_DOUBLE, KITH_INT32, KITH_INT64, KITH_UINT32, KITH_UINT64 };

/* Point i is (x[i * stride], y[i * stride], z[i * stride]). It is not kept after the call. */
typedef struct kith_points {
  const void* x;
  const void* y; /* if y and z are null, they follow each x */
  const void* z;
  int64_t count;
  int64_t stride; /* in numbers; by default the points are packed */
  int type;       /* KITH_FLOAT or KITH_DOUBLE; there is no default */
  int dimensions; /* 2, or by default 3 */
  int memory;
} kith_points;

typedef struct kith_cell {
  double vectors[3][3]; /* a, b and c, each as (x, y, z) */
  int open[3];          /* not zero for a vector that does not repeat; c never does in 2D */
} kith_cell;

/* Exclusions: pairs that lists leave out. If either point names the other, no image is listed. */

typedef struct kith_exclusions kith_exclusions;

/* Point i names indices[offsets[i]] up to indices[offsets[i + 1]]. The table is copied. */
kith_status kith_create_exclusions(kith_context* context, int64_t points, const int64_t* offsets,
                                   int64_t entries, const int32_t* indices, int memory,
                                   kith_exclusions** exclusions);
/* Point i names counts[i] points from indices[i * width] on. */
kith_status kith_create_padded_exclusions(kith_context* context, int64_t points,
                                          const int32_t* counts, int64_t width,
                                          const int32_t* indices, int memory,
                                          kith_exclusions** exclusions);
void kith_destroy_exclusions(kith_exclusions* exclusions);

/* Lists. Each search replaces what the list held, and reuses its memory. */

typedef struct kith_list kith_list;

kith_status kith_create_list(kith_context* context, kith_list** list);
void kith_destroy_list(kith_list* list);

/* How far apart i and j may be: the cutoff, ri, max(ri, rj) or ri + rj. */
enum { KITH_CUTOFF, KITH_RADII_GATHER, KITH_RADII_MAX, KITH_RADII_SUM };
/* What a list holds beside its indices: any sum of these. */
enum { KITH_SHIFTS = 1, KITH_SEPARATIONS = 2, KITH_DISTANCES = 4 };
enum { KITH_ANY_ORDER, KITH_BY_INDEX, KITH_BY_DISTANCE };

typedef struct kith_search {
  double cutoff;
  const void* radii;       /* one for each point, in the points' type and memory */
  const void* query_radii; /* likewise for the queries */
  const kith_cell* cell;   /* by default, open space */
  const kith_exclusions* exclusions;
  int rule;
  int half; /* if not zero, each pair is only in the row of its lower index */
  int contents;
  int order; /* within a row */
} kith_search;

/* Row i holds the points in range of query i or, if `queries` is null, of point i. */
kith_status kith_find_neighbours(kith_list* list, const kith_points* points,
                                 const kith_points* queries, const kith_search* search);

enum {
  KITH_REBUILD_IF_NEEDED,
  KITH_REBUILD_NOW,
  KITH_ONLY_ASK /* after a yes, the list cannot be read until it is rebuilt */
};

/* Takes a time step. The list holds every pair in range and some up to `skin` further apart.
 * `rebuilt`, which may be null, gets whether it was rebuilt or, for KITH_ONLY_ASK, needs to be. */
kith_status kith_update_neighbours(kith_list* list, const kith_points* points,
                                   const kith_search* search, double skin, int when, int* rebuilt);

typedef struct kith_nearest {
  int64_t k;
  double within; /* by default, at any distance */
  const kith_cell* cell;
  int contents;
} kith_nearest;

/* Row i holds the k points nearest to query i or, if `queries` is null, to point i. */
kith_status kith_find_nearest(kith_list* list, const kith_points* points,
                              const kith_points* queries, const kith_nearest* nearest);

/* Row i is the entries from offsets[i] up to offsets[i + 1]. What was not asked for is null. */
typedef struct kith_arrays {
  int64_t rows;
  int64_t entries;
  const int64_t* offsets;
  const int32_t* indices;
  const int32_t* shifts;   /* three for each entry: how many of a, b and c are added to j */
  const void* separations; /* three for each entry: from i to that image of j */
  const void* distances;
  int type; /* of separations and distances, which is that of the points */
} kith_arrays;

/* The list's own arrays, in KITH_HOST or KITH_DEVICE memory. They last until it is next searched
 * or updated; offsets and indices also outlast an update that does not rebuild. */
kith_status kith_get_arrays(kith_list* list, int memory, kith_arrays* arrays);

enum {
  KITH_ROW_BY_ROW,  /* place k of row i is at i * width + k */
  KITH_SLOT_BY_SLOT /* it is at k * rows + i */
};

/* The caller's arrays, any of which may be null. Unused places get the index first_index - 1, and
 * zeros. */
typedef struct kith_padded {
  int64_t rows; /* at least the list's */
  int64_t width;
  int32_t* counts; /* one for each row */
  int32_t* indices;
  int32_t* shifts;
  void* distances;
  int type; /* of the distances, if there are any: that of the points */
  int layout;
  int memory;
} kith_padded;

/* Sets `width_needed`, unless it is null, to the length of the longest row. If the arrays are
 * narrower it writes nothing else and returns KITH_TOO_NARROW. A null `padded` only asks. */
kith_status kith_export_list(kith_list* list, const kith_padded* padded, int64_t* width_needed);

/* Groups */

typedef struct kith_grouping {
  double link;
  int64_t min_points; /* DBSCAN's; by default 1, which is friends-of-friends */
  const kith_cell* cell;
} kith_grouping;

/* Gives each point the lowest member of its group, and noise first_index - 1. `labels` is in the
 * same memory as the points. `groups` and `noise`, which count them, may be null. */
kith_status kith_find_groups(kith_context* context, const kith_points* points,
                             const kith_grouping* grouping, int32_t* labels, int64_t* groups,
                             int64_t* noise);

/* Sorting */

typedef struct kith_keyed {
  void* keys;
  void* values; /* null to sort keys alone */
  int64_t count;
  int64_t value_bytes; /* of each value */
  int key_type;
  int descending;
  int memory;
} kith_keyed;

/* Sorts the keys in place, stably and with NaNs last, and moves each value with its key. */
kith_status kith_sort_by_key(kith_context* context, const kith_keyed* keyed);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */
#endif
