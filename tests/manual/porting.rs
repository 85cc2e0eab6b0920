use crate::reader::{in_a_project, violations};
use crate::support::Outcome;

#[test]
#[ignore = "needs nvcc"]
fn nvcc_saxpy_is_ported() -> Outcome {
    in_a_project(|| {
        use crate::reader::on_fake as cuda_tex;

        use cuda_tex::{Buffer, Context, Grid, Program};

        let stream = Context::new(0)?.stream()?;
        let module = Program::from_file("saxpy.cu").nvcc().load(stream.context())?;
        let saxpy = module.kernel("saxpy")?;

        let x = Buffer::from_slice(&stream, &[1.0_f32, 2.0, 3.0])?;
        let mut y = Buffer::<f32>::zeroed(&stream, 3)?;
        // SAFETY: the kernel reads x[..3] and writes y[..3].
        unsafe { saxpy.launch(&stream, Grid::cover([3], [256]), (3, 2.0_f32, &x, &mut y)) }?;
        assert_eq!(y.to_vec(&stream)?, [2.0, 4.0, 6.0]);

        assert_eq!(violations(), []);
        Ok(())
    })
}
