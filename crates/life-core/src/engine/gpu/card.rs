//! A graphics card, and everything that can go wrong with it.

use std::ops::Range;
use std::sync::{Arc, OnceLock, mpsc};

use wgpu::{Buffer, BufferUsages, CommandEncoder, DeviceType};

use super::expected_panic;
use crate::model::Error;

pub(super) struct Card {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub name: String,
    /// Whether it has memory of its own. If not, it is software or shares the processor's.
    pub is_discrete: bool,
    /// The first fault. wgpu goes on after one, with results that mean nothing.
    failure: Arc<OnceLock<Error>>,
}

impl Card {
    pub fn open() -> Result<Self, Error> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        descriptor.memory_budget_thresholds.for_resource_creation = Some(95);
        let wishes = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(wgpu::Instance::new(descriptor).request_adapter(&wishes)).map_err(|_| {
            Error::Gpu("no graphics card was found; install its Vulkan, Metal or DirectX 12 driver, or use the dense engine".into())
        })?;
        let wishes = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wishes)).map_err(failed)?;

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => Error::Gpu(
                    "this grid does not fit the card's memory; use the dense engine".into(),
                ),
                other => failed(other),
            });
        }));
        device.set_device_lost_callback(move |_, message| {
            on_loss.get_or_init(|| failed(format_args!("it was lost ({message})")));
        });
        let wgpu::AdapterInfo {
            name, device_type, ..
        } = adapter.get_info();
        Ok(Self {
            device,
            queue,
            name,
            is_discrete: device_type == DeviceType::DiscreteGpu,
            failure,
        })
    }

    pub fn check(&self) -> Result<(), Error> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    fn fail(&self, cause: impl std::fmt::Display) -> Error {
        self.failure.get_or_init(|| failed(cause)).clone()
    }

    /// A buffer of zeros that can be copied to and from.
    pub fn buffer(&self, bytes: usize, usage: BufferUsages) -> Result<Buffer, Error> {
        let copies = if usage == BufferUsages::MAP_READ {
            BufferUsages::COPY_DST
        } else {
            BufferUsages::COPY_DST | BufferUsages::COPY_SRC
        };
        let descriptor = wgpu::BufferDescriptor {
            label: None,
            size: bytes as u64,
            usage: usage | copies,
            mapped_at_creation: false,
        };
        let buffer = self.device.create_buffer(&descriptor);
        self.check().map(|()| buffer)
    }

    pub fn submit(&self, record: impl FnOnce(&mut CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    /// Waits for all that was submitted.
    pub fn wait(&self) -> Result<(), Error> {
        self.check()?;
        // wgpu has no error for a card that is lost during the wait. It reports the loss, and panics.
        expected_panic::catch(|| self.device.poll(wgpu::PollType::wait_indefinitely()))
            .map_err(|message| {
                // Its driver may still be at work, and crash if the queue's buffers are freed.
                std::mem::forget(self.queue.clone());
                self.fail(message)
            })?
            .map_err(|error| self.fail(error))?;
        self.check()
    }

    pub fn read<T: bytemuck::Pod>(
        &self,
        buffer: &Buffer,
        bytes: Range<u64>,
    ) -> Result<Vec<T>, Error> {
        let size = bytes.end - bytes.start;
        let copy = self.buffer(size as usize, BufferUsages::MAP_READ)?;
        self.submit(|encoder| encoder.copy_buffer_to_buffer(buffer, bytes.start, &copy, 0, size));
        let (sender, mapped) = mpsc::channel();
        copy.map_async(wgpu::MapMode::Read, .., move |outcome| {
            drop(sender.send(outcome))
        });
        self.wait()?;
        mapped
            .recv()
            .map_err(|error| self.fail(error))?
            .map_err(|error| self.fail(error))?;
        let bytes = copy
            .get_mapped_range(..)
            .map_err(|error| self.fail(error))?;
        Ok(bytemuck::pod_collect_to_vec(&bytes))
    }
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::Gpu(format!(
        "the graphics card failed: {cause}; run again, or use the dense engine"
    ))
}
