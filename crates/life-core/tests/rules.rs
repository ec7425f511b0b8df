use life_core::Grid;

#[test]
fn a_cell_with_fewer_than_two_neighbours_dies() {
    let mut grid = Grid::with_cells(&[(2, 2), (3, 2)]);
    grid.tick();
    assert_eq!(grid, Grid::default());
}

#[test]
fn a_cell_with_two_or_three_neighbours_survives() {
    let block = Grid::with_cells(&[(1, 1), (2, 1), (1, 2), (2, 2)]);
    let tub = Grid::with_cells(&[(2, 1), (1, 2), (3, 2), (2, 3)]);
    for before in [block, tub] {
        let mut grid = before;
        grid.tick();
        assert_eq!(grid, before);
    }
}

#[test]
fn a_cell_with_more_than_three_neighbours_dies() {
    let mut grid = Grid::with_cells(&[(2, 0), (3, 0), (1, 1), (2, 1), (3, 1)]);
    grid.tick();
    assert!(!grid.is_alive(2, 0));
}

#[test]
fn a_dead_cell_with_three_neighbours_is_born() {
    let mut grid = Grid::with_cells(&[(2, 1), (1, 2), (2, 2)]);
    grid.tick();
    assert!(grid.is_alive(1, 1));
}

#[test]
fn all_cells_change_at_once() {
    let mut grid = Grid::with_cells(&[(1, 2), (2, 2), (3, 2)]);
    grid.tick();
    assert_eq!(grid, Grid::with_cells(&[(2, 1), (2, 2), (2, 3)]));
}
