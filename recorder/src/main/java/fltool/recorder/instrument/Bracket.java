package fltool.recorder.instrument;

import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Wraps the body of a method, as if in try and finally. Only a void method reports its return. */
abstract class Bracket extends MethodVisitor {
    private static final int EXTRA_STACK = 5;

    private final boolean hasFrames;
    private final Object[] locals;
    private final Label body = new Label();

    /** {@code locals} are the types of the leading local variables that {@link #onExit} reads. */
    Bracket(MethodVisitor next, int classVersion, Object... locals) {
        super(Opcodes.ASM9, next);
        this.hasFrames = (classVersion & 0xFFFF) >= Opcodes.V1_6;
        this.locals = locals;
    }

    abstract void onEntry();

    abstract void onExit(boolean threw);

    @Override
    public void visitCode() {
        super.visitCode();
        onEntry();
        super.visitLabel(body);
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode == Opcodes.RETURN) {
            onExit(false);
        }
        super.visitInsn(opcode);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        // Declared last, so that the method's own handlers come first.
        Label handler = new Label();
        super.visitTryCatchBlock(body, handler, handler, null);
        super.visitLabel(handler);
        if (hasFrames) {
            super.visitFrame(Opcodes.F_FULL, locals.length, locals, 1, new Object[] {"java/lang/Throwable"});
        }
        onExit(true);
        super.visitInsn(Opcodes.ATHROW);
        super.visitMaxs(maxStack + EXTRA_STACK, maxLocals);
    }
}
