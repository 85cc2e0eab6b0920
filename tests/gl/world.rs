//! A rig with an OpenGL beside it: the fake's, or on a GPU a real one.

use std::any::Any;
use std::cell::Cell;
use std::sync::RwLock;

use bytemuck::Pod;
use cuda_tex::fake::{self, Settings};
use cuda_tex::gl::{Access, Interop, Object, Registration, Target};
use cuda_tex::{Kernel, Result, Texel};

use crate::headless::{Headless, Profile};
use crate::native::{self, Layout};
use crate::support::Rig;

pub const TARGETS: [Target; 6] = [
    Target::Texture2D,
    Target::Rectangle,
    Target::Renderbuffer,
    Target::Texture3D,
    Target::Texture2DArray,
    Target::Cubemap,
];

/// Memory is counted for the whole process and device, so the test that counts it runs alone.
static TURNS: RwLock<()> = RwLock::new(());

/// What a test that has no [`World`] holds.
pub fn share_machine() -> Box<dyn Any> {
    Box::new(TURNS.read())
}

pub struct World {
    pub interop: Interop,
    pub gl: Gl,
    pub rig: Rig,
    _turn: Box<dyn Any>,
}

pub enum Gl {
    Fake(fake::Gl, Cell<u32>),
    Real(Box<Headless>),
}

#[derive(Clone, Copy, Debug)]
pub struct Image {
    pub name: u32,
    pub target: Target,
    pub layout: Layout,
    pub extent: [usize; 3],
    pub levels: usize,
}

impl Image {
    /// An image that has no name yet, with uneven sides and as many levels as `target` allows, to
    /// 3.
    pub fn of(target: Target, layout: Layout) -> Self {
        let (extent, levels) = match target {
            Target::Texture2D => ([37, 11, 1], 3),
            Target::Rectangle | Target::Renderbuffer => ([37, 11, 1], 1),
            Target::Texture3D | Target::Texture2DArray => ([13, 7, 5], 3),
            Target::Cubemap => ([7, 7, 6], 3),
        };
        Self { name: 0, target, layout, extent, levels }
    }

    /// The same, or under Miri one of a few texels.
    pub fn small_under_miri(self) -> Self {
        let extent = if cfg!(miri) { [2, 2, self.extent[2]] } else { self.extent };
        Self { extent, levels: if cfg!(miri) { self.levels.min(2) } else { self.levels }, ..self }
    }

    pub fn object(self) -> Object {
        Object::Image(self.name, self.target)
    }

    pub fn extent_at(self, level: usize) -> [usize; 3] {
        let [width, height, depth] = self.extent.map(|side| (side >> level).max(1));
        match self.target {
            Target::Texture3D => [width, height, depth],
            _ => [width, height, self.extent[2]],
        }
    }

    pub fn texels_at(self, level: usize) -> usize {
        self.extent_at(level).iter().product()
    }
}

impl World {
    pub fn new() -> Self {
        Self::over(share_machine(), Rig::new())
    }

    pub fn fake() -> Self {
        Self::with(Settings::new())
    }

    pub fn with(settings: Settings) -> Self {
        Self::over(share_machine(), Rig::fake(settings))
    }

    pub fn gpu() -> Self {
        Self::over(share_machine(), Rig::gpu())
    }

    pub fn gpu_alone() -> Self {
        Self::over(Box::new(TURNS.write()), Rig::gpu())
    }

    fn over(_turn: Box<dyn Any>, rig: Rig) -> Self {
        let (interop, gl) = match rig.as_fake().map(fake::Gpu::gl) {
            Some(gl) => (gl.interop(&rig.context), Gl::Fake(gl, Cell::new(0))),
            None => {
                let headless = Headless::new(Profile::Compatibility).expect("this test needs EGL");
                (headless.interop(), Gl::Real(Box::new(headless)))
            }
        };
        let interop = interop.unwrap();
        assert_eq!(*interop.context(), rig.context);
        Self { interop, gl, rig, _turn }
    }

    pub fn register(&self, object: Object, access: Access) -> Result<Registration> {
        register(&self.interop, object, access)
    }

    /// A new buffer that holds `data`, and its registration.
    pub fn shared_buffer<T: Pod>(&self, data: &[T]) -> (u32, Registration) {
        let name = self.gl.buffer(0, data);
        (name, self.register(Object::Buffer(name), Access::ReadWrite).unwrap())
    }

    /// A new `R32F` image, and its registration.
    pub fn shared_image(&self, target: Target) -> (Image, Registration) {
        let image = self.gl.image::<f32>(Image::of(target, native::R32F));
        (image, self.register(image.object(), Access::ReadWrite).unwrap())
    }

    /// A kernel of kernels.cu.
    pub fn kernel(&self, name: &str) -> Kernel {
        // Its own loop would take the fake minutes.
        self.rig.stand_in("dawdle", |launch| launch.pointer(0).set(0, launch.arg::<i32>(1)));
        let module = self.rig.context.load_ptx(include_str!("kernels.ptx"));
        module.unwrap().kernel(name).unwrap()
    }
}

pub fn register(interop: &Interop, object: Object, access: Access) -> Result<Registration> {
    // SAFETY: no test lets a real OpenGL touch what is mapped, or maps a name that was used again.
    unsafe {
        match object {
            Object::Buffer(name) => interop.register_buffer(name, access),
            Object::Image(name, target) => interop.register_image(name, target, access),
        }
    }
}

/// `name`, or if that is 0 a new one.
fn named(name: u32, last: &Cell<u32>) -> u32 {
    if name == 0 { last.replace(last.get() + 1) + 1 } else { name }
}

impl Gl {
    /// Defines the buffer `name`, or with 0 a new one.
    pub fn buffer<T: Pod>(&self, name: u32, data: &[T]) -> u32 {
        match self {
            Self::Real(real) => native::buffer(real, name, bytemuck::cast_slice(data)),
            Self::Fake(fake, last) => {
                let name = named(name, last);
                fake.define_buffer(name, data);
                name
            }
        }
    }

    pub fn read_buffer<T: Pod>(&self, name: u32) -> Vec<T> {
        match self {
            Self::Real(real) => bytemuck::pod_collect_to_vec(&native::read_buffer(real, name)),
            Self::Fake(fake, _) => fake.read(Object::Buffer(name), 0),
        }
    }

    /// Defines `image`, under a new name if it has none. `T` is what its layout maps as.
    pub fn image<T: Texel>(&self, image: Image) -> Image {
        let name = match self {
            Self::Real(real) => native::image(real, image),
            Self::Fake(fake, last) => {
                let name = named(image.name, last);
                fake.define_image::<T>(name, image.target, image.extent, image.levels);
                name
            }
        };
        Image { name, ..image }
    }

    /// A new flat depth image that holds `depths`, as nearly as its layout can.
    pub fn depth(&self, image: Image, depths: &[f32]) -> Image {
        let image = self.image::<f32>(Image { levels: 1, ..image });
        match self {
            Self::Real(_) => self.write(image, 0, depths),
            Self::Fake(fake, _) => {
                fake.define_depth(
                    image.name,
                    image.target,
                    [image.extent[0], image.extent[1]],
                    depths,
                );
            }
        }
        image
    }

    pub fn write<T: Pod>(&self, image: Image, level: usize, data: &[T]) {
        assert_eq!(data.len(), image.texels_at(level));
        match self {
            Self::Real(real) => native::write(real, image, level, bytemuck::cast_slice(data)),
            Self::Fake(fake, _) => fake.write(image.object(), level, data),
        }
    }

    pub fn read<T: Pod>(&self, image: Image, level: usize) -> Vec<T> {
        match self {
            Self::Real(real) => native::read(real, image, level),
            Self::Fake(fake, _) => fake.read(image.object(), level),
        }
    }

    pub fn delete(&self, object: Object) {
        match self {
            Self::Real(real) => native::delete(real, object),
            Self::Fake(fake, _) => fake.delete(object),
        }
    }

    pub fn set_current(&self, current: bool) {
        match self {
            Self::Real(real) => real.set_current(current).unwrap(),
            Self::Fake(fake, _) => fake.set_current(current),
        }
    }

    pub fn real(&self) -> &Headless {
        match self {
            Self::Real(real) => real,
            Self::Fake(..) => panic!("this test needs a real OpenGL"),
        }
    }
}

/// `count` distinct floats from `first`.
pub fn numbers(first: usize, count: usize) -> Vec<f32> {
    Vec::from_iter((first..first + count).map(|number| number as f32))
}
