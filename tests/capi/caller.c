/* A program with OpenMP of its own, which each compiler builds. Its argument is `shared` or
 * `separate`: what its runtime and kith's should be. With OFFLOADS it maps arrays to a device. */
#include <dirent.h>
#include <kith/capi.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition)
enum { count = 50000 };

static void expect(int holds, const char* condition) {
  if (holds) return;
  fprintf(stderr, "not so: %s\n%s\n", condition, kith_message());
  exit(1);
}

static int threads_in_process(void) {
  int threads = 0;
  DIR* tasks = opendir("/proc/self/task");
  EXPECT(tasks != NULL);
  for (struct dirent* task; (task = readdir(tasks)) != NULL;) threads += task->d_name[0] != '.';
  closedir(tasks);
  return threads;
}

/* Only the device's copy of the points has neighbours, and only a kernel reads them. */
static void search_mapped(float* x, kith_points points, const kith_search* search) {
#ifdef OFFLOADS
  kith_context* context;
  kith_context_options options;
  kith_list* list;
  kith_arrays arrays;
  long long sum = 0;
  EXPECT(kith_create_context(NULL, &context) == KITH_OK);
  EXPECT(kith_describe_context(context, &options) == KITH_OK);
  EXPECT(kith_create_list(context, &list) == KITH_OK);
  if (options.place == KITH_ON_DEVICE || getenv("KITH_TEST_NEEDS_DEVICE") != NULL) {
    EXPECT(kith_find_neighbours(list, &points, NULL, search) == KITH_INVALID_ARGUMENT);
    EXPECT(strstr(kith_message(), "not all mapped") != NULL);
#pragma omp target data map(to : x[0 : 3 * count])
    {
#pragma omp target teams distribute parallel for
      for (int i = 0; i < count; ++i) x[3 * i] = (float)i;
      EXPECT(kith_find_neighbours(list, &points, NULL, search) == KITH_OK);
    }
    EXPECT(kith_get_arrays(list, KITH_DEVICE, &arrays) == KITH_OK);
    const int32_t* indices = arrays.indices;
    const int64_t entries = arrays.entries;
#pragma omp target is_device_ptr(indices) map(tofrom : sum)
    for (int64_t at = 0; at < entries; ++at) sum += indices[at];
    EXPECT(sum == (count - 1LL) * (count - 1));
    puts("a kernel read the list of mapped points");
  }
  kith_destroy_list(list);
  kith_destroy_context(context);
#else
  (void)x, (void)points, (void)search;
#endif
}

int main(int argc, char** argv) {
  static float x[3 * count];
  static kith_context_options options;
  static kith_points points;
  static kith_search search;
  kith_context* context;
  kith_list* list;
  EXPECT(argc == 2);
  const int shared = strcmp(argv[1], "shared") == 0;

  omp_set_num_threads(3);
#pragma omp parallel for
  for (int i = 0; i < count; ++i) x[3 * i] = 2.0F * (float)i;
  options.place = KITH_ON_HOST;
  EXPECT(kith_create_context(&options, &context) == KITH_OK);
  EXPECT(kith_describe_context(context, &options) == KITH_OK && options.threads == 3);
  EXPECT(kith_create_list(context, &list) == KITH_OK);

  points.x = x;
  points.count = count;
  points.type = KITH_FLOAT;
  search.cutoff = 1;
  const int threads_before = threads_in_process();
  EXPECT(kith_find_neighbours(list, &points, NULL, &search) == KITH_OK);
  EXPECT(threads_in_process() - threads_before == (shared ? 0 : 2));

  const kith_status verdict = shared ? KITH_OK : KITH_OTHER_RUNTIME;
  EXPECT(kith_check_runtime() == verdict);
  points.memory = KITH_MAPPED;
  EXPECT(kith_find_neighbours(list, &points, NULL, &search) == verdict);
  if (!shared) {
    EXPECT(strstr(kith_message(), "libgomp") != NULL && strstr(kith_message(), "libomp") != NULL);
    puts(kith_message());
  }
  search_mapped(x, points, &search);
  kith_destroy_list(list);
  kith_destroy_context(context);
  return 0;
}
