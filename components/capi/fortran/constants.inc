! The constants of <kith/capi.h>.
module kith_constants
  implicit none

  enum, bind(c)
    enumerator :: kith_ok, kith_invalid_argument, kith_out_of_memory, kith_device_error, &
                  kith_too_narrow, kith_not_ready, kith_other_runtime, kith_internal_error
    enumerator :: kith_anywhere = 0, kith_on_host, kith_on_device
    enumerator :: kith_host = 0, kith_device, kith_mapped
    enumerator :: kith_cutoff = 0, kith_radii_gather, kith_radii_max, kith_radii_sum
    enumerator :: kith_shifts = 1, kith_separations = 2, kith_distances = 4
    enumerator :: kith_any_order = 0, kith_by_index, kith_by_distance
    enumerator :: kith_rebuild_if_needed = 0, kith_rebuild_now, kith_only_ask
    enumerator :: kith_row_by_row = 0, kith_slot_by_slot
  end enum
end module
