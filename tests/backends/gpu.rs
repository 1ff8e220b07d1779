//! Closed programs, compiled to PTX and run by NVIDIA's driver, give the interpreter's result.
//!
//! Where there is no driver or no GPU, the test only makes sure that the kernel compiles.

use crate::{assembly, assert_interpreter_agrees, batches, closed_programs, processor};
use ldst::programs::batch_name;
use ldst_ir::{Module, Target};
use libloading::Library;
use std::ffi::{CString, c_char, c_void};
use std::ops::Range;
use std::ptr::null_mut;

const SAMPLE: u64 = 20;

type Handle = *mut c_void;

/// Calls a function of the driver, given each argument with its type, and gives its status.
macro_rules! call {
    ($driver:expr, $name:literal $(, $argument:expr => $ty:ty)*) => {
        $driver.get::<unsafe extern "C" fn($($ty),*) -> i32>($name).unwrap()($($argument),*)
    };
}

/// Adds a kernel that stores the result of each program.
fn with_kernel(programs: &Module, seeds: Range<u64>) -> Module {
    let step = |(index, name)| {
        let at = format!("%at.{index} = getelementptr i64, ptr %results, i64 {index}");
        format!("  %{name} = call i64 @{name}()\n  {at}\n  store i64 %{name}, ptr %at.{index}\n")
    };
    let body: String = seeds.map(batch_name).enumerate().map(step).collect();
    ldst_ir::parse(&format!("{programs}\ndefine ptx_kernel void @run(ptr %results) {{\n{body}  ret void\n}}\n"))
        .unwrap()
}

/// The driver, with a context on the first GPU.
fn driver() -> Option<Library> {
    // SAFETY: these are the signatures that cuda.h declares, and each pointer is to a local of the right type.
    unsafe {
        let (driver, mut device, mut context) = (Library::new("libcuda.so.1").ok()?, 0, null_mut());
        if call!(driver, b"cuInit", 0 => u32) != 0
            || call!(driver, b"cuDeviceGet", &mut device => *mut i32, 0 => i32) != 0
        {
            return None;
        }
        assert_eq!(call!(driver, b"cuDevicePrimaryCtxRetain", &mut context => *mut Handle, device => i32), 0);
        assert_eq!(call!(driver, b"cuCtxSetCurrent", context => Handle), 0);
        Some(driver)
    }
}

/// Runs the kernel in one thread.
fn launch(driver: &Library, ptx: &str, count: usize) -> Vec<u64> {
    let (ptx, mut results, bytes) = (CString::new(ptx).unwrap(), vec![0u64; count], 8 * count);
    let (mut module, mut kernel, mut buffer) = (null_mut(), null_mut(), 0u64);
    // SAFETY: as in `driver`; both buffers have `bytes` bytes.
    unsafe {
        assert_eq!(call!(driver, b"cuModuleLoadData", &mut module => *mut Handle, ptx.as_ptr() => *const c_char), 0);
        let name = c"run".as_ptr();
        assert_eq!(
            call!(driver, b"cuModuleGetFunction", &mut kernel => *mut Handle, module => Handle, name => *const c_char),
            0
        );
        assert_eq!(call!(driver, b"cuMemAlloc_v2", &mut buffer => *mut u64, bytes => usize), 0);
        let mut arguments: [Handle; 1] = [(&raw mut buffer).cast()];
        let launched = call!(driver, b"cuLaunchKernel", kernel => Handle, 1 => u32, 1 => u32, 1 => u32, 1 => u32,
            1 => u32, 1 => u32, 0 => u32, null_mut() => Handle, arguments.as_mut_ptr() => *mut Handle,
            null_mut() => *mut Handle);
        assert_eq!(launched, 0);
        assert_eq!(
            call!(driver, b"cuMemcpyDtoH_v2", results.as_mut_ptr() => *mut u64, buffer => u64, bytes => usize),
            0
        );
    }
    results
}

#[test]
fn ptx_runs_where_there_is_a_gpu() {
    let (driver, target) = (driver(), Target::find("nvptx").unwrap());
    for seeds in batches(SAMPLE) {
        let programs = closed_programs(target, &processor("", ""), seeds.clone());
        let ptx = assembly(with_kernel(&programs, seeds.clone()));
        assert!(ptx.contains(".visible .entry run("));
        match &driver {
            Some(driver) => assert_interpreter_agrees(target, seeds.clone(), &launch(driver, &ptx, seeds.count())),
            None => return println!("there is no NVIDIA GPU, so nothing was run"),
        }
    }
}
