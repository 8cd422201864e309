// Chooses between the grid and the tree.
