//! Memory for tables that are read at random.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

/// A slice of zeros. A large one comes straight from the system, which takes it back when it is
/// dropped, and on Linux has huge pages: with small ones, finding the page takes longer than
/// reading it. WebAssembly has only its heap.
pub(crate) enum Pages<T> {
    Heap(Box<[T]>),
    #[cfg(not(target_family = "wasm"))]
    Mapped(memmap2::MmapMut),
}

impl<T: Pod> Pages<T> {
    pub fn zeroed(length: usize) -> Self {
        #[cfg(not(target_family = "wasm"))]
        if let Some(map) = map_if_large::<T>(length) {
            return Self::Mapped(map);
        }
        Self::Heap(vec![T::zeroed(); length].into())
    }
}

#[cfg(not(target_family = "wasm"))]
fn map_if_large<T>(length: usize) -> Option<memmap2::MmapMut> {
    /// Anything smaller is not worth a system call.
    const SMALLEST_MAP: usize = 1 << 16;

    let layout = std::alloc::Layout::array::<T>(length).expect("the table fits the address space");
    if layout.size() < SMALLEST_MAP {
        return None;
    }
    let map = memmap2::MmapMut::map_anon(layout.size())
        .unwrap_or_else(|_| std::alloc::handle_alloc_error(layout));
    // Advice that is not taken only costs time.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Some(map)
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(items) => items,
            #[cfg(not(target_family = "wasm"))]
            Self::Mapped(map) => bytemuck::cast_slice(map),
        }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            #[cfg(not(target_family = "wasm"))]
            Self::Mapped(map) => bytemuck::cast_slice_mut(map),
        }
    }
}
