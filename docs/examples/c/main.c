/* Lists, time steps, nearest neighbours, groups and a sort, for a ring of six atoms. */
#include <kith/capi.h>
#include <stdio.h>
#include <stdlib.h>

static void check(kith_status status) {
  if (status == KITH_OK) return;
  fprintf(stderr, "%s\n", kith_message());
  exit(1);
}

int main(void) {
  double x[6][3] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {4, 0, 0}, {5, 0, 0}};
  kith_context* context;
  kith_list* list;
  check(kith_create_context(NULL, &context)); /* the default device, else the host */
  check(kith_create_list(context, &list));

  const kith_points points = {.x = x, .count = 6, .type = KITH_DOUBLE};
  const kith_cell cell = {.vectors = {{6, 0, 0}, {0, 9, 0}, {0, 0, 9}}};
  kith_search search = {.cutoff = 1.2, .cell = &cell, .contents = KITH_SHIFTS};
  check(kith_find_neighbours(list, &points, NULL, &search));

  kith_arrays rows;
  check(kith_get_arrays(list, KITH_HOST, &rows));
  for (int64_t k = rows.offsets[0]; k < rows.offsets[1]; ++k)
    printf("atom 0 is next to %d, shifted by %d a\n", rows.indices[k], rows.shifts[3 * k]);
  int right = rows.entries == 12;

  int32_t counts[6];
  kith_padded padded = {.rows = 6, .counts = counts};
  check(kith_export_list(list, NULL, &padded.width));
  padded.indices = malloc(6 * (size_t)padded.width * sizeof(int32_t));
  check(kith_export_list(list, &padded, NULL));
  right = right && padded.width == 2 && padded.indices[0] + padded.indices[1] == 1 + 5;
  free(padded.indices);

  const int64_t bond_offsets[7] = {0, 1, 1, 2, 2, 3, 3};
  const int32_t bonded[3] = {1, 3, 5};
  kith_exclusions* bonds;
  check(kith_create_exclusions(context, 6, bond_offsets, 3, bonded, KITH_HOST, &bonds));
  search.exclusions = bonds;
  int builds = 0;
  for (int step = 0; step < 4; ++step) {
    int rebuilt;
    x[0][1] += 0.125;
    check(kith_update_neighbours(list, &points, &search, 0.3, KITH_REBUILD_IF_NEEDED, &rebuilt));
    builds += rebuilt;
  }
  check(kith_get_arrays(list, KITH_HOST, &rows));
  right = right && builds == 2 && rows.entries == 6;

  check(kith_find_nearest(list, &points, NULL, &(kith_nearest){.k = 2}));
  int32_t labels[6];
  int64_t groups;
  check(kith_find_groups(context, &points, &(kith_grouping){.link = 1}, labels, &groups, NULL));
  const kith_keyed by_group = {labels, x, 6, sizeof x[0], KITH_INT32, .descending = 1};
  check(kith_sort_by_key(context, &by_group));
  check(kith_get_arrays(list, KITH_HOST, &rows));
  right = right && rows.indices[0] == 1 && rows.indices[1] == 2 && groups == 2 && x[5][1] == 0.5;

  kith_destroy_exclusions(bonds);
  kith_destroy_list(list);
  kith_destroy_context(context);
  return right ? 0 : 1;
}
