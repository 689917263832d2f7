package fltool.recorder.instrument;

import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Reports the start and the end of a static initializer, so that its lines stay apart from the test that caused it. */
final class InitializerBracket extends MethodVisitor {
    private final String className;
    private final boolean hasFrames;
    private final Label body = new Label();

    InitializerBracket(MethodVisitor next, String className, boolean hasFrames) {
        super(Opcodes.ASM9, next);
        this.className = className;
        this.hasFrames = hasFrames;
    }

    @Override
    public void visitCode() {
        super.visitCode();
        super.visitLdcInsn(className);
        call("initializerStarted", "(Ljava/lang/String;)V");
        super.visitLabel(body);
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode == Opcodes.RETURN) {
            call("initializerReturned", "()V");
        }
        super.visitInsn(opcode);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        // Declared last, so that the initializer's own handlers come first.
        Label handler = new Label();
        super.visitTryCatchBlock(body, handler, handler, null);
        super.visitLabel(handler);
        if (hasFrames) {
            super.visitFrame(Opcodes.F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
        }
        call("initializerThrew", "()V");
        super.visitInsn(Opcodes.ATHROW);
        super.visitMaxs(Math.max(maxStack, 1), maxLocals);
    }

    private void call(String name, String descriptor) {
        super.visitMethodInsn(Opcodes.INVOKESTATIC, Transformer.PROBES, name, descriptor, false);
    }
}
