package fltool.recorder.instrument;

import fltool.recorder.frameworks.Hook;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Makes the methods that {@link Hook} names report their receiver and first two arguments, which must be objects. */
final class HookInserter extends ClassVisitor {
    private static final int PASSED_ARGUMENTS = 2;

    private final String className;

    HookInserter(ClassVisitor next, String className) {
        super(Opcodes.ASM9, next);
        this.className = className;
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
        final Hook onEntry = Hook.find(className, name + descriptor, false);
        final Hook onReturn = Hook.find(className, name + descriptor, true);
        if ((onEntry == null && onReturn == null) || (access & Opcodes.ACC_STATIC) != 0) {
            return next;
        }
        final int arguments = Type.getArgumentCount(descriptor);
        return new MethodVisitor(Opcodes.ASM9, next) {
            @Override
            public void visitCode() {
                super.visitCode();
                call(mv, onEntry, arguments);
            }

            @Override
            public void visitInsn(int opcode) {
                if (opcode == Opcodes.RETURN) {
                    call(mv, onReturn, arguments);
                }
                super.visitInsn(opcode);
            }

            @Override
            public void visitMaxs(int maxStack, int maxLocals) {
                super.visitMaxs(maxStack + 2 + PASSED_ARGUMENTS, maxLocals);
            }
        };
    }

    private static void call(MethodVisitor code, Hook hook, int arguments) {
        if (hook == null) {
            return;
        }
        code.visitIntInsn(Opcodes.BIPUSH, hook.ordinal());
        for (int slot = 0; slot <= PASSED_ARGUMENTS; slot++) {
            if (slot <= arguments) {
                code.visitVarInsn(Opcodes.ALOAD, slot);
            } else {
                code.visitInsn(Opcodes.ACONST_NULL);
            }
        }
        String descriptor = "(ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)V";
        code.visitMethodInsn(Opcodes.INVOKESTATIC, Transformer.PROBES, "hook", descriptor, false);
    }
}
