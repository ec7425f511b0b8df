use life_core::Grid;

#[test]
fn a_cell_with_fewer_than_two_neighbours_dies() {
    let mut grid = Grid::with_cells(&[(2, 2), (3, 2)]);
    grid.tick();
    assert_eq!(grid, Grid::default());
}
