kith_add_component(sorting)
